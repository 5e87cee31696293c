import pytest

from extraction.spans import LABELS, Span
from extraction.training import gate
from extraction.training.corpus import parse_inline
from extraction.training.labelled import Labelled
from extraction.training.usage import compare_usage


def posts(sellers, missed=0, rare="support"):
    """Each seller's one post has forty prices and a rarer span."""
    return [[*(Span(n, n + 1, "price") for n in range(missed, 40)), Span(50, 51, rare)] for _ in range(sellers)]


def compared(before, after):
    return gate.compare(posts(len(before)), before, after, [str(number) for number in range(len(before))])


UNCHANGED = compared(posts(20), posts(20))


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (posts(4, missed=5), posts(4), "better"),
        (posts(4, missed=5), posts(4, missed=5), "equal"),
        (posts(4), posts(4, missed=1), "worse"),
        (posts(2, missed=5), posts(2), "unproven"),
        (posts(2), posts(2, missed=1), "unproven"),
        (posts(4), [*posts(3), *posts(1, missed=2)], "unproven"),
        ([*posts(2, missed=20), *posts(2)], [*posts(2), *posts(2, missed=18)], "unproven"),
    ],
)
def test_the_held_out_sellers_decide_when_nothing_is_forgotten(before, after, outcome):
    assert gate.rule({"reviewed": compared(before, after), "corpus": UNCHANGED}, False).outcome == outcome


def test_without_held_out_sellers_only_a_new_judge_can_pass():
    assert [gate.rule({"corpus": UNCHANGED}, same).outcome for same in (False, True)] == ["unproven", "equal"]


def test_one_label_spoilt_in_the_corpus_stops_a_model_that_the_held_out_sellers_like():
    corpus = compared(posts(20), posts(20, rare="channel"))
    assert corpus["overall"]["after"] > 0.98
    ruling = gate.rule({"reviewed": compared(posts(4, missed=5), posts(4)), "corpus": corpus}, False)
    assert ruling == ("worse", ["On the fixed part of the corpus, “support” falls from 1.000 to 0.000."])


@pytest.mark.parametrize(("scores", "outcome"), [([0.495, 0.1], "equal"), ([0.3, 0.1], "worse"), ([0.5, 0.4], "worse")])
def test_a_judge_that_loses_sellers_or_invents_them_is_stopped(scores, outcome):
    roles = gate.compare_sellers([True, False] * 20, [0.505, 0.1] * 20, scores * 20)
    assert gate.rule({"roles": roles}, True).outcome == outcome


def test_who_is_held_out_stays_so_and_was_never_learned():
    sellers = [f"forum/{number}" for number in range(40)]
    assert gate.hold_out(sellers[:7], [], []) == []
    first = gate.hold_out(sellers[:8], sellers[:2], [])
    learned = set(sellers[:8]).difference(first)
    later = gate.hold_out(sellers, learned, first)
    assert (len(first), len(later)) == (3, 10)
    assert set(first) < set(later) and learned.isdisjoint(later) and set(sellers[:2]) < learned


@pytest.mark.parametrize(
    ("after", "outcome"),
    [
        ("the VPS in ⟦Latvia|support⟧ or ⟦Zork|location⟧", "worse"),
        ("the VPS in Latvia or ⟦Zork|location⟧", "worse"),
        ("⟦the|location⟧ VPS in ⟦Latvia|location⟧ or ⟦Zork|location⟧", "worse"),
        ("the VPS ⟦in Latvia|location⟧ or ⟦Zork|nickname⟧", "unproven"),
        ("the VPS in ⟦Latvia|baltic⟧ or Zork", "unproven"),
    ],
)
def test_only_going_against_the_corpus_on_the_cases_own_posts_stops_a_model(after, outcome):
    corpus = [Labelled("", *parse_inline("The servers are in ⟦LATVIA|location⟧"), {})] * 3
    text, before = parse_inline("the VPS in ⟦Latvia|location⟧ or ⟦Zork|location⟧")
    usage = compare_usage(corpus, [text] * 10, [before] * 10, [parse_inline(after, [*LABELS, "baltic"])[1]] * 10)
    assert gate.rule({"usage": usage}, False).outcome == outcome
