import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.linking import names


@pytest.mark.parametrize(
    ("one", "other", "likeness"),
    [
        ("Frost_Rack", "frostrack", names.SAME),
        ("FrostRack", "Fr0stRаck", names.DISGUISED),
        ("Anvil", "AnviI", names.DISGUISED),
        ("Stormhost", "Storrnhost", names.DISGUISED),
        ("Северный Ветер", "Severny_Veter", names.SIMILAR),
        ("Хуторок", "Khutorok", names.SIMILAR),
        ("Granite", "TheGraniteHost2", names.SIMILAR),
        ("NorthWinds", "NorthWnids", names.ONE_OFF),
        ("BlueHost", "BlueVPS", None),
        ("CheapHosting", "CheapServers", None),
        ("kedr", "kedo", None),
    ],
)
def test_likeness(one, other, likeness):
    assert names.likeness(one, other) == likeness


@given(st.text(), st.text("aоo0lI1_ rnm"))
def test_likeness_does_not_depend_on_the_order(one, other):
    assert names.likeness(one, other) == names.likeness(other, one)


@given(st.text("bcdfgh", min_size=9, max_size=20), st.integers(0, 8))
def test_names_one_letter_apart_share_a_key(name, place):
    keys = names.near_spellings(name) | {names.shape(name)}
    for edited in (name[:place] + "z" + name[place + 1 :], name[:place] + name[place + 1 :]):
        assert keys & (names.near_spellings(edited) | {names.shape(edited)})
