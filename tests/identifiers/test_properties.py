import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.identifiers import find_identifiers, read_identifier

from .support import found

PIECES = [
    *"\n\r\u2028\u200b\u00a0\ud800 .:/@-_()[]*#+,İя🙂",
    *("\\_", "[.]", " (at) ", " dot ", " at ", "https://", "t.me/", "example", ".com", "desk", "live:", "AS64500"),
    *("ICQ ", "Skype: ", "тг ", "jabber ", "тел ", "irc ", "123", "456789", "192.0.2.7", "2001:db8::", "+7 900 000"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
SEEDED = settings(derandomize=True, max_examples=300, deadline=None, database=None)
LABELS = st.sampled_from(["icq", "jabber_mail", "other_contact", "url"])


@SEEDED
@given(TEXTS)
def test_spans_are_ordered_trimmed_and_on_one_line(text: str) -> None:
    previous_end = 0
    for item in find_identifiers(text):
        words = text[item.start : item.end]
        assert previous_end <= item.start < item.end <= len(text)
        assert words.splitlines() == [words.strip()]
        assert read_identifier(text, item.start, item.end, item.label) == item
        previous_end = item.end


@SEEDED
@given(TEXTS, st.integers(0, 40), st.integers(0, 40), LABELS)
def test_any_span_can_be_read(text: str, start: int, length: int, label: str) -> None:
    read = read_identifier(text, start, start + length, label)
    assert read is None or (read.start, read.end) == (start, start + length)


@SEEDED
@given(st.ip_addresses(v=4), st.sampled_from([".", "[.]", "(.)", " [dot] ", "\u200b."]))
def test_defanging_does_not_change_a_value(address: object, dot: str) -> None:
    assert found("IP: " + str(address).replace(".", dot)) == [f"ip {address}"]


@pytest.mark.parametrize("piece", ["a.", "a@", "1 ", "1.", "a", "[.]", "a.com/x)", "/../vps", "icq 12345 ", "@ab_c "])
def test_it_finishes_on_repetitive_text(piece: str) -> None:
    find_identifiers("https://example.com/ " + piece * (30_000 // len(piece)))
