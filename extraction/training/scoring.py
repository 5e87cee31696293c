"""MUC and exact scores (Oonk 4.3). MUC gives half a point for the right bounds and half for the right label on an
overlapping span."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass

from extraction.spans import Span


@dataclass
class Tally:
    gold: int = 0
    predicted: int = 0
    muc: float = 0.0
    exact: int = 0
    stances: int = 0
    right_stances: int = 0

    @property
    def muc_f2(self) -> float:
        return 5 * self.muc / max(4 * self.gold + self.predicted, 1)

    def figures(self) -> dict[str, float]:
        return {
            "gold": self.gold,
            "muc_p": self.muc / max(self.predicted, 1),
            "muc_r": self.muc / max(self.gold, 1),
            "muc_f2": self.muc_f2,
            "exact_f1": 2 * self.exact / max(self.gold + self.predicted, 1),
        }


@dataclass
class Scores:
    labels: dict[str, Tally]

    @property
    def micro(self) -> Tally:
        return Tally(*map(sum, zip(*map(astuple, self.labels.values()), strict=True)))

    @property
    def stance_accuracy(self) -> float | None:
        total = self.micro
        return total.right_stances / total.stances if total.stances else None

    def as_json(self) -> dict[str, object]:
        labels = {label: tally.figures() for label, tally in self.labels.items()}
        return {"labels": labels, "micro": self.micro.figures(), "stance_accuracy": self.stance_accuracy}

    def table(self) -> str:
        rows = [f"{'label':16}{'gold':>6}{'MUC P':>8}{'MUC R':>8}{'MUC F2':>8}{'exact F1':>10}"]
        for label, tally in [*self.labels.items(), ("micro", self.micro)]:
            gold, *muc, exact = tally.figures().values()
            rows.append(f"{label:16}{gold:6}{''.join(f'{figure:8.3f}' for figure in muc)}{exact:10.3f}")
        if self.stance_accuracy is not None:
            rows.append(f"Stance is right on {self.stance_accuracy:.3f} of the content spans found.")
        return "\n".join(rows)


def score(gold: Iterable[Sequence[Span]], predicted: Iterable[Sequence[Span]]) -> Scores:
    tallies: defaultdict[str, Tally] = defaultdict(Tally)
    for expected, found in zip(gold, predicted, strict=True):
        _count_post(expected, found, tallies)
    return Scores(dict(sorted(tallies.items())))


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
