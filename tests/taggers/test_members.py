import pytest

from extraction.document import Document
from extraction.errors import InputError
from extraction.spans import Span
from extraction.taggers.dictionary import DictionaryTagger
from extraction.taggers.rules import RuleTagger
from extraction.taggers.store import load_model, save_model
from extraction.taggers.turns import Turn, combine


def found(tagger, text):
    return [(text[span.start : span.end], span.label) for span in tagger.tag([Document(text)])[0]]


@pytest.mark.parametrize(
    ("text", "prices"), [("3 IP за $15", ["15"]), ("от 1 500 руб", ["1 500"]), ("5$ 10$", ["5", "10"]), ("64 GB", [])]
)
def test_rules_take_the_amount_beside_a_currency(text, prices):
    assert found(RuleTagger(), text) == [(price, "price") for price in prices]


def test_the_dictionary_matches_word_forms_and_leaves_common_words():
    assert found(DictionaryTagger(), "выделенных серверов в Нидерландах, US; give us nice данные") == [
        ("выделенных серверов", "service"),
        ("Нидерландах", "location"),
        ("US", "location"),
    ]


def test_the_ensemble_takes_each_label_from_its_member_and_earlier_turns_win():
    proposals = {
        "a": [[Span(0, 4, "url"), Span(5, 8, "price")]],
        "b": [[Span(2, 4, "service"), Span(6, 9, "location")]],
    }
    assert combine(proposals, [Turn(["a"], ["url"]), Turn(["b"])]) == [[Span(0, 4, "url"), Span(6, 9, "location")]]


def test_saving_never_replaces_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="something other than a model"):
        save_model(RuleTagger(), tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_changed_or_newer_model_is_refused(tmp_path):
    manifest = tmp_path / "model.json"
    manifest.write_text('{"format": 1, "tagger": "rules", "files": {"weights": "0"}}')
    with pytest.raises(InputError, match="damaged"):
        load_model(tmp_path)
    manifest.write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer Hostscope"):
        load_model(tmp_path)
