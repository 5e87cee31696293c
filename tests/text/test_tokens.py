import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.text.tokens import tokenize
from extraction.text.words import stem


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("$35/mo", "$ 35 / mo"),
        ("от50руб.", "от 50 руб ."),
        ("VPS/VDS,NL+MD", "VPS / VDS , NL + MD"),
        ("4,99€", "4,99 €"),
        ("DDR4,500GB", "DDR 4 , 500 GB"),
        ("**Xeon**", "** Xeon **"),
        ("主机VPS", "主 机 VPS"),
    ],
)
def test_no_token_holds_two_attributes(text, words):
    assert tokenize(text).words == words.split()


def test_a_given_range_stays_whole():
    assert tokenize("to a@b.example, ok", [(3, 14)]).words == ["to", "a@b.example", ",", "ok"]


@given(st.text())
def test_offsets_point_at_the_words(text):
    words, starts, ends = tokenize(text)
    assert [text[start:end] for start, end in zip(starts, ends, strict=True)] == words


@pytest.mark.parametrize(
    ("one", "other"), [("серверов", "Сервер"), ("надёжный", "надежные"), ("vрs", "VPS"), ("cпaм", "спама")]
)
def test_forms_and_disguises_of_a_word_share_a_stem(one, other):
    assert stem(one) == stem(other)
