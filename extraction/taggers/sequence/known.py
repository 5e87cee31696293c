"""How often each word had each label in training."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from extraction.taggers.reading import SHARES, Passage
from extraction.taggers.sequence.source import Learned
from extraction.text.words import fold


class KnownWords:
    """A training passage is told only what other sellers' posts say. Else every word would be known by its own label,
    and the tagger would learn to trust the counts and nothing else."""

    @staticmethod
    def learn(passages: Sequence[Passage]) -> Learned:
        words = sorted({fold(word) for passage in passages for word in passage.words})
        labels = sorted({"", *(tag[2:] for passage in passages for tag in passage.tags)})
        rows, columns = numbered(words), numbered(labels)
        counts = np.zeros((SHARES, len(words), len(labels)), np.int32)
        for passage in passages:
            for word, tag in zip(passage.words, passage.tags, strict=True):
                counts[passage.share or 0, rows[fold(word)], columns[tag[2:]]] += 1
        return {"known_words": words, "known_counts": counts}

    def __init__(self, learned: Learned) -> None:
        self.words: list[str] = learned["known_words"]
        self.rows = numbered(self.words)
        total = learned["known_counts"].sum(0)
        # Words × labels for each share. The first column counts the times that a word had no label.
        self.counts: dict[int | None, NDArray[np.int64]] = {None: total}
        self.counts |= {share: total - own for share, own in enumerate(learned["known_counts"])}


def numbered(names: Sequence[str], first: int = 0) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, first)}
