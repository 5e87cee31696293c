"""Cross-validation folds."""

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from extraction.errors import InputError
from extraction.taggers.base import Example


class Fold(NamedTuple):
    """Post numbers."""

    seen: list[int]
    held: list[int]


def cut_folds(examples: Sequence[Example], count: int, seed: int, by_seller: bool = True) -> list[Fold]:
    holders, folds = assign_folds(examples, count, seed, by_seller), [Fold([], []) for _ in range(count)]
    for position, fold in enumerate(folds):
        for number, holder in enumerate(holders):
            (fold.held if holder == position else fold.seen).append(number)
        if not any(examples[number].spans for number in fold.seen):
            raise InputError(
                f"The training part of fold {position + 1} has no spans. "
                f"Label {'posts by more sellers' if by_seller else 'more posts'}."
            )
    return folds


def assign_folds(examples: Sequence[Example], count: int, seed: int, by_seller: bool = True) -> list[int]:
    """The fold that holds out each example. The folds get about as many spans each."""
    groups: defaultdict[str | int, list[int]] = defaultdict(list)
    for number, example in enumerate(examples):
        groups[example.group if by_seller and example.group else number].append(number)
    if count < 2:
        raise InputError("Cross-validation needs at least two folds.")
    if len(groups) < count:
        units = "sellers" if by_seller else "posts"
        raise InputError(f"{count} folds need at least {count} {units}, and the data has {len(groups)}.")
    folds, sizes = [0] * len(examples), [0] * count
    for members in random.Random(seed).sample(list(groups.values()), len(groups)):
        smallest = sizes.index(min(sizes))
        for number in members:
            folds[number] = smallest
            sizes[smallest] += 1 + len(examples[number].spans)
    return folds
