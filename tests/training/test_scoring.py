import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.spans import Span
from extraction.training.scoring import score

REFERENCE = Path(__file__).parents[3] / "shared" / "tools" / "score.py"


def test_muc_pays_half_for_the_label_and_half_for_the_bounds():
    gold = [Span(0, 5, "a"), Span(10, 15, "a"), Span(20, 25, "a"), Span(30, 35, "a")]
    predicted = [Span(0, 5, "a"), Span(11, 15, "a"), Span(20, 25, "b")]
    figures = score([gold], [predicted]).micro.figures()
    assert figures == pytest.approx({"gold": 4, "muc_p": 2 / 3, "muc_r": 0.5, "muc_f2": 10 / 19, "exact_f1": 2 / 7})


@st.composite
def spans(draw):
    borders = sorted(draw(st.sets(st.integers(0, 14), min_size=2)))
    labels, stances = st.sampled_from("ab"), st.sampled_from([{}, {"stance": "allowed"}, {"stance": "forbidden"}])
    return [
        Span(start, end, draw(labels), details=draw(stances))
        for start, end in zip(borders[::2], borders[1::2], strict=False)
    ]


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference scorer is not beside the checkout")
@given(spans(), spans())
def test_it_agrees_with_the_reference_scorer(gold, predicted):
    documents = ([{"id": 1, "spans": [span.as_json() for span in side]}] for side in (gold, predicted))
    assert score([gold], [predicted]).as_json() == runpy.run_path(str(REFERENCE))["score"](*documents)
