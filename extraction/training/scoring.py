"""MUC and exact scores (Oonk 4.3). MUC gives half a point for the right bounds and half for the right label on an
overlapping span."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from extraction.spans import Span

MEASURES = tuple(f"{kind}_{figure}" for kind in ("muc", "exact") for figure in ("p", "r", "f1", "f2"))
_RELEVANCE = {"exact_p": "p", "exact_r": "r", "exact_f1": "f1"}
_LABEL_WIDTH = 22

Interval = tuple[float, float]


def measures(gold: Any, predicted: Any, muc: Any, exact: Any) -> dict[str, Any]:
    """Works on numbers and on numpy arrays alike."""
    wholes = ((1, predicted), (1, gold), (2, gold + predicted), (5, 4 * gold + predicted))
    figures = (weight * points / (whole + (whole == 0)) for points in (muc, exact) for weight, whole in wholes)
    return dict(zip(MEASURES, figures, strict=True))


@dataclass
class Tally:
    gold: int = 0
    predicted: int = 0
    muc: float = 0.0
    exact: int = 0
    stances: int = 0
    right_stances: int = 0

    @property
    def counts(self) -> tuple[int, int, float, int]:
        return self.gold, self.predicted, self.muc, self.exact

    @property
    def muc_f2(self) -> float:
        return self.figures()["muc_f2"]

    def figures(self) -> dict[str, float]:
        return {"gold": self.gold, "predicted": self.predicted, **measures(*self.counts)}


class Intervals(NamedTuple):
    """The interval of each measure, for each row of the scores that has one."""

    labels: dict[str, dict[str, Interval]]
    micro: dict[str, Interval]
    macro: dict[str, Interval]
    relevance: dict[str, Interval]


@dataclass
class Scores:
    labels: dict[str, Tally]
    # DM_NLP's measure, which counts texts: does this one hold any span?
    relevance: Tally = field(default_factory=Tally)
    intervals: Intervals = field(default_factory=lambda: Intervals({}, {}, {}, {}))

    @property
    def micro(self) -> Tally:
        return Tally(*map(sum, zip(*(vars(tally).values() for tally in self.labels.values()), strict=True)))

    @property
    def macro(self) -> dict[str, float]:
        """Leaves out labels that were only predicted, so that every model is averaged over the same ones."""
        rows = [tally.figures() for tally in self.labels.values() if tally.gold] or [Tally().figures()]
        return {measure: fmean(row[measure] for row in rows) for measure in MEASURES}

    @property
    def stance_accuracy(self) -> float | None:
        total = self.micro
        return total.right_stances / total.stances if total.stances else None

    def as_json(self) -> dict[str, Any]:
        intervals, relevance = self.intervals, self.relevance
        return {
            "labels": {
                label: {**tally.figures(), "intervals": intervals.labels.get(label, {})}
                for label, tally in self.labels.items()
            },
            "micro": {**self.micro.figures(), "intervals": intervals.micro},
            "macro": {**self.macro, "intervals": intervals.macro},
            "relevance": {
                "gold": relevance.gold,
                "predicted": relevance.predicted,
                **_as_relevance(relevance.figures()),
                "intervals": _as_relevance(intervals.relevance),
            },
            "stance_accuracy": self.stance_accuracy,
        }

    def table(self) -> str:
        record = self.as_json()
        rows = [*record["labels"].items(), ("micro", record["micro"]), ("macro", record["macro"])]
        blocks = [
            _block("MUC", MEASURES[:4], rows),
            _block("Exact", MEASURES[4:], rows),
            _block("Relevance", list(_RELEVANCE.values()), [("texts with any span", record["relevance"])]),
        ]
        if self.stance_accuracy is not None:
            blocks.append(f"Stance is right on {self.stance_accuracy:.3f} of the content spans found.")
        if self.intervals.micro:
            blocks.append("In brackets: 95% bootstrap intervals, from resampling whole sellers.")
        return "\n\n".join(blocks)


def score(gold: Iterable[Sequence[Span]], predicted: Iterable[Sequence[Span]]) -> Scores:
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    relevance = Tally()
    for expected, found in zip(gold, predicted, strict=True):
        _count_post(expected, found, tallies)
        relevance.gold += bool(expected)
        relevance.predicted += bool(found)
        relevance.exact += bool(expected and found)
    return Scores(dict(sorted(tallies.items())), relevance)


def with_interval(row: dict[str, Any], measure: str) -> str:
    """One figure from a row of `Scores.as_json`, in words."""
    interval = row["intervals"].get(measure)
    return f"{row[measure]:.3f}" + (" ({:.3f}-{:.3f})".format(*interval) if interval else "")


def _count_post(gold: Sequence[Span], predicted: Sequence[Span], tallies: defaultdict[str, Tally]) -> None:
    exact = {(span.start, span.end, span.label) for span in gold}
    at_bounds = {(span.start, span.end): span for span in predicted}
    # Each prediction may earn its label's half point once.
    unpaid: defaultdict[str, list[Span]] = defaultdict(list)
    for span in predicted:
        tallies[span.label].predicted += 1
        if (span.start, span.end, span.label) not in exact:
            unpaid[span.label].append(span)
    for span in gold:
        tally, twin = tallies[span.label], at_bounds.get((span.start, span.end))
        tally.gold += 1
        tally.muc += 0.5 if twin else 0.0
        if twin and twin.label == span.label:
            tally.exact += 1
            tally.muc += 0.5
            if "stance" in span.details:
                tally.stances += 1
                tally.right_stances += span.details["stance"] == twin.details.get("stance")
        elif near := next(
            (other for other in unpaid[span.label] if other.start < span.end and span.start < other.end), None
        ):
            unpaid[span.label].remove(near)
            tally.muc += 0.5


def _as_relevance(figures: dict[str, Any]) -> dict[str, Any]:
    return {name: figures[measure] for measure, name in _RELEVANCE.items() if measure in figures}


def _block(title: str, shown: Sequence[str], rows: Sequence[tuple[str, dict[str, Any]]]) -> str:
    lines = [(title, "gold", "found", [measure.split("_")[-1].upper() for measure in shown])]
    for name, row in rows:
        lines.append((name, row.get("gold", ""), row.get("predicted", ""), [with_interval(row, one) for one in shown]))
    width = max(len(cell) for *_, cells in lines for cell in cells)
    return "\n".join(
        f"{_fitted(name)}{gold:>7}{found:>7}{''.join(f'  {cell:{width}}' for cell in cells)}".rstrip()
        for name, gold, found, cells in lines
    )


def _fitted(label: str) -> str:
    """A label comes from the data, so it may be long, in a wide script, or hold a terminal's control codes."""
    shown, room = "", _LABEL_WIDTH
    for character in label:
        width = 2 if east_asian_width(character) in "WF" else 1
        if width >= room:
            return f"{shown}{'…':{room}}"
        shown += character if character.isprintable() else "?" * width
        room -= width
    return shown + " " * room
