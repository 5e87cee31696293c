import json
import random
import runpy
from itertools import pairwise
from pathlib import Path

import pytest
from django.core.management import call_command
from hypothesis import given
from hypothesis import strategies as st

from extraction.spans import Span
from extraction.taggers.rules import RuleTagger
from extraction.taggers.store import save_model
from extraction.training.intervals import difference_interval, score_with_intervals
from extraction.training.mistakes import confusions, pair_spans, sample_mistakes
from extraction.training.scoring import MEASURES, score

REFERENCE = Path(__file__).parents[3] / "shared" / "tools" / "score.py"
A, B = Span(0, 5, "a"), Span(10, 15, "b")


@st.composite
def spans(draw):
    borders = sorted(draw(st.sets(st.integers(0, 14))))
    labels, stances = st.sampled_from("ab"), st.sampled_from([{}, {"stance": "allowed"}, {"stance": "forbidden"}])
    return [
        Span(start, end, draw(labels), details=draw(stances)) for start, end in pairwise(borders) if draw(st.booleans())
    ]


both_sides = st.lists(st.tuples(spans(), spans()), min_size=1, max_size=3).map(
    lambda posts: [*zip(*posts, strict=True)]
)


def test_muc_pays_half_for_the_label_and_half_for_the_bounds():
    gold = [Span(0, 5, "a"), Span(10, 15, "a"), Span(20, 25, "a"), Span(30, 35, "a")]
    predicted = [Span(0, 5, "a"), Span(11, 15, "a"), Span(20, 25, "b")]
    figures = score([gold], [predicted]).micro.figures()
    assert (figures["gold"], figures["predicted"]) == (4, 3)
    expected = [2 / 3, 1 / 2, 4 / 7, 10 / 19, 1 / 3, 1 / 4, 2 / 7, 5 / 19]
    assert [figures[measure] for measure in MEASURES] == pytest.approx(expected)


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference scorer is not beside the checkout")
@given(both_sides)
def test_it_agrees_with_the_reference_scorer(sides):
    documents = (
        [{"id": number, "spans": [span.as_json() for span in post]} for number, post in enumerate(side)]
        for side in sides
    )
    ours, theirs = score(*sides).as_json(), runpy.run_path(str(REFERENCE))["score"](*documents)
    assert ours["stance_accuracy"] == theirs["stance_accuracy"]
    assert ours["micro"].items() >= theirs["micro"].items()
    assert list(ours["labels"]) == list(theirs["labels"])
    assert all(ours["labels"][label].items() >= row.items() for label, row in theirs["labels"].items())


@given(both_sides)
def test_sellers_who_are_all_alike_leave_no_doubt(sides):
    gold, predicted = sides
    record = score_with_intervals(gold * 3, predicted * 3, [seller for seller in "xyz" for _ in gold]).as_json()
    for row in (record["micro"], record["macro"], record["relevance"], *record["labels"].values()):
        assert row["intervals"] or not row["gold"]
        assert all(interval == pytest.approx((row[name],) * 2) for name, interval in row["intervals"].items())


@given(both_sides)
def test_pairing_accounts_for_every_span_once(sides):
    pairs, micro = pair_spans(*sides), score(*sides).micro
    assert sum(bool(pair.gold) for pair in pairs) == micro.gold
    assert sum(bool(pair.predicted) for pair in pairs) == micro.predicted
    assert sum(not pair.mistake for pair in pairs) == micro.exact


def test_macro_weighs_the_gold_labels_alike():
    scores = score([[A], [A], [A, B]], [[A], [A], [A, Span(20, 25, "never labelled")]])
    assert (scores.macro["muc_r"], scores.micro.figures()["muc_r"]) == (0.5, 0.75)


def test_relevance_asks_only_whether_a_text_has_a_span():
    relevance = score([[A], [A], [A], [], []], [[B], [], [], [A], []]).as_json()["relevance"]
    assert [relevance[name] for name in ("p", "r", "f1")] == pytest.approx([1 / 2, 1 / 3, 2 / 5])


def test_intervals_resample_whole_sellers():
    gold, predicted = [[A]] * 400, [[A]] * 200 + [[]] * 200

    def recall(groups, seed=0):
        return score_with_intervals(gold, predicted, groups, seed).intervals.micro.get("muc_r")

    assert recall([""] * 400) == pytest.approx((0.451, 0.549), abs=0.01)  # the binomial interval
    assert recall([""] * 400) == recall([""] * 400) != recall([""] * 400, seed=-1)
    assert recall(["x"] * 200 + ["y"] * 200) == (0, 1)
    assert recall(["x"] * 400) is None


def test_a_rare_label_is_not_blamed_for_resamples_without_it():
    gold = [[A, B], *[[A]] * 9]
    intervals = score_with_intervals(gold, gold, [""] * 10).intervals
    assert intervals.labels["b"]["muc_f2"] == intervals.macro["muc_f2"] == (1, 1)


def test_pairing_shows_a_difference_that_separate_intervals_hide():
    chance, gold, groups = random.Random(0), [[A]] * 200, [""] * 200
    worse = [[] if number < 8 or chance.random() < 0.5 else [A] for number in range(200)]
    better = [[A]] * 8 + worse[8:]
    of_better, of_worse = (score_with_intervals(gold, one, groups).intervals.micro["muc_f2"] for one in (better, worse))
    assert of_better[0] < of_worse[1]
    assert difference_interval(gold, better, worse, groups)[0] > 0
    assert difference_interval(gold, worse, worse, groups) == (0, 0)


def test_the_table_fits_whatever_the_labels():
    gold = [[Span(0, 1, "x" * 200), Span(1, 2, "\x1b[2J\n"), Span(2, 3, "地" * 40)]] * 2
    lines = score_with_intervals(gold, gold, ["x", "y"]).table().split("\n")
    assert all(line.isprintable() and len(line) + line.count("地") <= 120 for line in lines)
    assert lines[1].endswith("1.000 (1.000-1.000)")


def test_mistakes_are_told_apart():
    gold = [Span(start, start + 5, "a") for start in (0, 10, 20, 30)]
    predicted = [A, Span(10, 11, "b"), Span(12, 15, "a"), Span(20, 25, "b")]
    pairs = pair_spans([gold], [predicted])
    assert [pair.mistake for pair in sample_mistakes(pairs, 9, 0)] == [
        "wrong bounds",
        "spurious",
        "wrong label",
        "missed",
    ]
    assert confusions(pairs) == {("a", "a"): 2, ("a", "b"): 1, ("a", None): 1, (None, "b"): 1}


def test_a_sample_keeps_the_rare_mistakes():
    pairs = pair_spans([*[[A]] * 100, [B]], [[]] * 101)
    assert [pair.gold.label for pair in sample_mistakes(pairs, 3, 0)] == ["a", "a", "b"]


def test_evaluate_resamples_the_sellers_that_the_file_names(tmp_path, capsys):
    save_model(RuleTagger(), tmp_path / "model")
    posts = [
        {"text": text, "seller": text[:3], "spans": [{"start": 4, "end": 13, "label": "icq"}]}
        for text in ["ICQ 123456789", "ask elsewhere"] * 20
    ]
    (tmp_path / "posts.jsonl").write_text("\n".join(map(json.dumps, posts)))
    call_command("evaluate", str(tmp_path / "posts.jsonl"), "--model", str(tmp_path / "model"), "--json")
    icq = json.loads(capsys.readouterr().out)["labels"]["icq"]
    assert (icq["exact_r"], icq["intervals"]["exact_r"]) == (0.5, [0, 1])
