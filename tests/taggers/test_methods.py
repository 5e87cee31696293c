import json
import subprocess
import sys

import numpy as np
import pytest

from extraction.document import Document
from extraction.errors import InputError
from extraction.extractor import load_extractor
from extraction.spans import Span
from extraction.taggers.base import Training
from extraction.taggers.ldn import trend
from extraction.taggers.registry import TAGGER_NAMES, tagger_class
from extraction.taggers.store import load_model, save_model
from extraction.training.corpus import parse_inline
from extraction.training.labelled import Labelled
from extraction.training.train import train
from extraction.training.vectors import load_vectors, pretrain, save_vectors

ANIMALS = ["otter", "grey heron", "badger", "pine marten", "lynx", "red deer", "red fox", "viper"]
RIVERS = ["Volga", "Don", "Neva", "Oka"]
LEARNERS = [name for name in TAGGER_NAMES if name not in ("rules", "dictionary", "ensemble")]


def examples(*marked):
    parsed = (parse_inline(text, ["animal", "river"]) for text in marked)
    return [Labelled(str(number), *post, {}).example() for number, post in enumerate(parsed)]


SIGHTINGS = examples(
    *(f"we saw one ⟦{animal}|animal⟧ near the ⟦{river}|river⟧ today" for animal in ANIMALS for river in RIVERS),
    *["nothing to report\nwe went home"] * 4,
)


def found(tagger, text):
    return [(text[span.start : span.end], span.label) for span in tagger.tag([Document(text)])[0]]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """A tiny untrained BERT, so that nothing is downloaded."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoder")
    words = sorted({word.lower() for example in SIGHTINGS for word in example.document.text.split()})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={piece: number for number, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return str(folder)


def quick(name, encoder=None, **options):
    taken = tagger_class(name).options
    return Training(epochs=200 if name in ("bert-crf", "elmo-bilstm-cnn") else 60, encoder=encoder, **options).only(
        taken
    )


@pytest.mark.parametrize("name", LEARNERS)
def test_a_method_learns_any_labels_and_survives_saving(name, encoder, tmp_path):
    save_model(train(SIGHTINGS, name, quick(name, encoder)), tmp_path / "model")
    tagger = load_model(tmp_path / "model").tagger
    assert found(tagger, "we saw one red deer near the Oka today") == [("red deer", "animal"), ("Oka", "river")]
    assert found(tagger, "nothing to report") == found(tagger, "") == found(tagger, " \n ") == []
    assert tagger.labels == ["animal", "river"]
    long = "we saw one otter near the Don today\n" * 300 + "x " * 1500 + "😀\u200d" + "y" * 5000
    assert not any("\n" in words for words, _ in found(tagger, long))


@pytest.mark.parametrize("name", ["maxent", "crf", "hybrid-crf", "bilstm-crf", "bilstm-cnn-crf", "ldn"])
def test_a_method_reads_a_new_word_from_its_context(name):
    unique = [f"we saw one ⟦{start}{end}|animal⟧ near it" for start in ("ba", "lo", "ti", "mu") for end in "dkprsv"]
    tagger = train(examples(*unique), name, quick(name))
    assert found(tagger, "we saw one beaver near it") == [("beaver", "animal")]


@pytest.mark.parametrize("name", ["baseline", "crf", "bilstm-crf"])
def test_chinese_is_tagged_by_character(name):
    posts = examples(
        *(f"我在⟦{river}|river⟧看到了{thing}。" for river in ("长江", "黄河", "黑龙江") for thing in "船鱼桥人")
    )
    assert found(train(posts, name, quick(name)), "我在黑龙江看到了鸟。") == [("黑龙江", "river")]


@pytest.mark.parametrize("name", ["crf", "ldn"])
def test_the_same_seed_gives_the_same_model(name):
    first, second = (train(SIGHTINGS, name, Training(seed=3, epochs=2)).learned for _ in range(2))
    assert all(np.array_equal(first[key], second[key]) for key in ("transitions", "graph", "weights") if key in first)


def test_a_span_reaches_over_the_words_that_preprocessing_drops():
    posts = examples(
        *(f"saw ⟦{size} of the {animal}|animal⟧, today" for size in ("King", "Lord") for animal in ANIMALS)
    )
    tagger = train(posts, "crf", Training(sequence="post", preprocess=["lowercase", "no-punctuation", "no-stopwords"]))
    assert found(tagger, "SAW KING OF THE OTTER, TODAY") == [("KING OF THE OTTER", "animal")]


def test_slang_dictionaries_overrule_the_network(encoder, tmp_path):
    (tmp_path / "river.txt").write_text("otter\nматушка Волга\n", encoding="utf-8")
    tagger = train(SIGHTINGS, "bert-idcnn-crf", quick("bert-idcnn-crf", encoder, dictionaries=tmp_path))
    assert ("otter", "river") in found(tagger, "we saw one otter near the Don today")
    assert ("матушке Волге", "river") in found(tagger, "we saw one lynx near the матушке Волге today")


def test_a_neighbour_counts_by_its_nearness_and_by_how_often_it_had_the_label():
    # Two neighbours were places, 3 times and once; the second was also no entity, once.
    shares = trend(np.array([1.0, 0.0]), np.array([[0, 3, 0], [1, 1, 0]]))
    outside, place = 2 + 1, (4 * np.e + 2) * 2
    assert shares == pytest.approx([outside / (outside + place), place / (outside + place), 0])


def test_pretrained_vectors_carry_a_label_to_a_word_that_training_lacked(tmp_path):
    beasts, tools = [f"beast{letter}" for letter in "abcdef"], [f"beast{letter}" for letter in "uvwxyz"]
    talk = [f"a wild {word} runs and eats" for word in beasts] + [f"my sharp {word} cuts hard wood" for word in tools]
    save_vectors(pretrain([*talk * 150, *["write to sly@mail.example"] * 9], Training()), tmp_path)
    assert not any("sly" in key for key in load_vectors(tmp_path).words.keys)
    posts = examples(*(f"see ⟦{word}|animal⟧" for word in beasts[:-1]), *(f"see {word}" for word in tools[:-1]))
    tagger = train(posts, "bilstm-crf", Training(epochs=40, vectors=tmp_path))
    assert [found(tagger, f"see {word}") for word in (beasts[-1], tools[-1])] == [[(beasts[-1], "animal")], []]


def test_an_ensemble_keeps_to_the_labels_of_its_data(tmp_path):
    save_model(train(SIGHTINGS, "ensemble", Training(members=["baseline", "crf", "rules"])), tmp_path / "model")
    text = "we saw one otter near the Don today\n[url=https://a.example]$5[/url] a@b.example"
    labels = [span.label for span in load_extractor(tmp_path / "model").read_raw([text])[0]]
    assert labels[:2] == ["animal", "river"]
    assert set(labels) == {"animal", "river"}


def test_a_neural_model_is_served_without_torch(tmp_path):
    save_model(train(SIGHTINGS, "bilstm-cnn-crf", quick("bilstm-cnn-crf")), tmp_path / "model")
    (tmp_path / "in.jsonl").write_text(json.dumps({"id": 1, "text": "we saw one lynx near the Don today"}))
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(name='torch')")

    def command(*arguments):
        environment = {"HOSTSCOPE_HOME": str(tmp_path / "home"), "PYTHONPATH": str(tmp_path)}
        return subprocess.run(
            [sys.executable, "manage.py", *arguments], capture_output=True, text=True, env=environment
        )

    served = command("extract", tmp_path / "in.jsonl", "--model", tmp_path / "model")
    assert [span["value"] for span in json.loads(served.stdout)["spans"]] == ["lynx", "Don"]
    (tmp_path / "data.conll").write_text("one O\nlynx B-animal\n")
    refused = command("train", "--data", tmp_path / "data.conll", "--tagger", "bilstm-crf", "--out", tmp_path / "new")
    assert refused.returncode and refused.stderr.startswith("Training needs torch.")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("crf", {"encoder": "x"}, "crf does not take --encoder"),
        (None, {"recall_bias": 1.0}, "does not take --recall-bias"),
        ("bert-crf", {"encoder": "/no/such/folder"}, "cannot be loaded"),
        ("ensemble", {"members": ["crf"]}, "2 folds need at least 2 sellers"),
    ],
)
def test_a_wrong_option_is_named(name, options, message):
    with pytest.raises(InputError, match=message):
        train([SIGHTINGS[0]._replace(spans=[Span(0, 2, "animal")])], name, Training(**options))


def test_a_folder_without_vectors_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no vectors"):
        train(SIGHTINGS, "bilstm-crf", Training(vectors=tmp_path))


def test_a_voting_dictionary_brings_no_labels_of_its_own():
    marked = [f"⟦{city}|location⟧ is far" for city in ("Amsterdam", "Berlin", "Sofia", "Riga", "Moscow", "Paris")]
    posts = [Labelled(text, *parse_inline(text), {}).example() for text in marked]
    tagger = train(posts, "ensemble", Training(members=["baseline", "dictionary"]))
    assert (found(tagger, "VPS in London"), tagger.labels) == ([("London", "location")], ["location"])


def test_a_label_named_like_ours_keeps_its_own_meaning(tmp_path):
    post = Labelled("1", *parse_inline("ask at the ⟦front desk|other_contact⟧"), {})
    save_model(train([post.example()], "baseline", Training()), tmp_path / "model")
    assert [span.label for span in load_extractor(tmp_path / "model").read_raw([post.text])[0]] == ["other_contact"]
