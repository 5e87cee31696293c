"""Chooses an ensemble's turns by measurement, on sellers that its members were not trained on."""

import random
from collections.abc import Sequence

from extraction.errors import InputError
from extraction.spans import Span
from extraction.taggers.base import Example
from extraction.taggers.turns import Turn, combine
from extraction.training.scoring import score

_HELD_OUT = 0.2
# A smaller gain is chance, and not worth another member's time.
_LEAST_GAIN = 0.001


def split_by_seller(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    """The examples to train on, and those held out."""
    groups = sorted({example.group for example in examples})
    if len(groups) < 2:
        raise InputError("Choosing an ensemble needs the posts of at least two sellers.")
    held = set(random.Random(seed).sample(groups, max(1, round(_HELD_OUT * len(groups)))))
    return [one for one in examples if one.group not in held], [one for one in examples if one.group in held]


def choose_turns(proposals: dict[str, list[list[Span]]], gold: list[list[Span]]) -> list[Turn]:
    """Starts from the best member alone. Then, label by label, another may go before it or fill its gaps."""

    def quality(turns: list[Turn]) -> float:
        return score(gold, combine(proposals, turns)).micro.muc_f2

    turns = max(([Turn(member, None)] for member in proposals), key=quality)
    for label in sorted({span.label for spans in gold for span in spans}):
        others = [Turn(member, [label]) for member in proposals if Turn(member, None) not in turns]
        best = max([*([turn, *turns] for turn in others), *([*turns, turn] for turn in others), turns], key=quality)
        if quality(best) >= quality(turns) + _LEAST_GAIN:
            turns = best
    return turns
