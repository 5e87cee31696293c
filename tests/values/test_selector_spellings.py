from ipaddress import ip_address, ip_network

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.changes.differences import ADDED, REMOVED, word_differences
from dashboard.watching.checking import as_pasted, read_list
from dashboard.watching.lists.reading import Route
from dashboard.watching.lists.routes import disjoint
from dashboard.watching.paths import path_of
from dashboard.watching.selectors import read_selector
from extraction.errors import InputError

LABELS = st.lists(st.sampled_from(["a", "ab", "b", "a-b"]), min_size=1, max_size=3)


@pytest.mark.parametrize(
    ("pasted", "values"),
    [
        ("a.example, b.example; c.example", ["a.example", "b.example", "c.example"]),
        ("a.example b.example 192.0.2.1", ["a.example", "b.example", "192.0.2.1"]),
        ("# ours\na.example  # the shop\nA[.]EXAMPLE\n\n", ["a.example"]),
        ("1. a.example\n- 192.0.2.1 (panel)", ["a.example", "192.0.2.1"]),
        ('"a.example\nb.example', ["a.example", "b.example"]),
        ("https://a.example/x?b=1,2", ["https://a.example/x?b=1,2"]),
        ("domains\na.example", ["a.example"]),
        ("kedr\nadmin\nhost\nsova", ["kedr", "admin", "host", "sova"]),
        ("id,first_seen,indicator\n1,2020-01-02,192.0.2.1:8080", ["192.0.2.1"]),
        ("note,domain\nseen; twice,a.example", ["a.example"]),
        ("as64500\n\u200b+1 (202) 555-0142", ["AS64500", "+12025550142"]),
        ("пример.рф", ["xn--e1afmkfd.xn--p1ai"]),
    ],
)
def test_a_pasted_list_is_read_as_meant(pasted, values):
    assert [selector.value for selector in read_list(pasted)] == values


@pytest.mark.parametrize("written", ["kedr", "700100200", "2020-01-02", "Kedr Hosting LLC", "1.5"])
def test_a_reference_list_accuses_no_bare_name_or_number(written):
    assert not read_selector(written, certain=True).paths


@given(st.text('ab1.@:/-,;|"#\t\n ', max_size=30))
def test_a_list_survives_being_sent_back_by_the_page(pasted):
    try:
        selectors = read_list(pasted)
    except InputError:
        return
    assert read_list(as_pasted(selectors)) == selectors


@given(st.ip_addresses(), st.ip_addresses(), st.integers(0, 128), st.integers(0, 2**20))
def test_a_range_holds_exactly_its_addresses(base, other, length, flip):
    network = ip_network((base, length % (base.max_prefixlen + 1)), strict=False)
    for address in (other, type(base)(int(base) ^ flip), ip_address(network[-1])):
        assert path_of("ip", str(address)).startswith(path_of("cidr", str(network))) == (address in network)


@given(LABELS, LABELS)
def test_a_domain_holds_exactly_its_subdomains(inner, outer):
    host, domain = (".".join([*labels, "example"]) for labels in (inner, outer))
    for kind, value in (("domain", host), ("url", f"http://{host}/{domain}"), ("email", f"{domain}@{host}")):
        assert path_of(kind, value).startswith(path_of("domain", domain)) == (inner[-len(outer) :] == outer)


@given(st.sets(st.tuples(st.integers(0, 31), st.integers(0, 5)), max_size=8))
def test_an_address_belongs_to_its_narrowest_route(prefixes):
    routes = {Route(start >> free << free, start | (1 << free) - 1, str(free), "") for start, free in prefixes}
    flat = [(address, route.asn) for route in disjoint(list(routes)) for address in range(route.first, route.last + 1)]
    holders = {address: [one.asn for one in routes if one.first <= address <= one.last] for address in range(32)}
    assert flat == [(address, min(found)) for address, found in holders.items() if found]


@given(st.text("ab 1-\n", max_size=30), st.text("ab 1-\n", max_size=30))
def test_the_differences_spell_both_versions(before, after):
    pieces = word_differences(before, after)
    assert bool(pieces) == (before.split() != after.split())
    for text, without in ((before, ADDED), (after, REMOVED)) if pieces else ():
        assert "".join(piece.text for piece in pieces if piece.how != without) == text
