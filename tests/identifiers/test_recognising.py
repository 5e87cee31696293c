import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.search.recognising import recognise
from dashboard.search.words import index_words

WALLET = "1PHGMRaoP9hAewYkkC6xrLrrBoFrsGYUh8"


@pytest.mark.parametrize(
    ("written", "kind", "value"),
    [
        ("700 100 200", "icq", "700100200"),
        ("sales[at]Example.com", "email", "sales@example.com"),
        ("jabber: kedr@example.org", "email", "kedr@example.org"),
        ("hxxps://example[.]com/a", "url", "https://example.com/a"),
        ("Kedr_Host", "telegram", "kedr_host"),
        ("(202) 555-0142", "phone", "+12025550142"),
        ("198.51.100.0/24", "cidr", "198.51.100.0/24"),
        ("AS64500", "asn", "AS64500"),
        (f"bitcoin:{WALLET}?amount=0.01", "wallet", WALLET),
        (f"BTC: {WALLET}", "wallet", WALLET),
    ],
)
def test_it_reads_a_pasted_value(written, kind, value):
    assert (kind, value) in recognise(written)


def test_words_around_a_value_are_not_swallowed():
    assert recognise("spam example.com") == []


@given(st.text(max_size=40))
def test_no_text_spells_a_mark_or_query_syntax(text):
    assert all(value for _, value in recognise(text))
    assert all(word.isalpha() or word.isdecimal() for word in index_words(text))
