"""Finds known runs of words in a sequence of words."""

from collections.abc import Sequence
from itertools import repeat

from ahocorasick_rs import AhoCorasick, MatchKind


class RunFinder:
    def __init__(self, runs: Sequence[Sequence[str]]) -> None:
        # Each word is given one character, so that the automaton's offsets are positions.
        known = dict.fromkeys(word for run in runs for word in run)
        self._letters = {word: chr(0x10000 + number) for number, word in enumerate(known)}
        self._automaton = AhoCorasick(list(map(self._spell, runs)), matchkind=MatchKind.LeftmostLongest)

    def find(self, words: Sequence[str]) -> list[tuple[int, int, int]]:
        """The leftmost and longest: each run's number, its first position, and the one after its last."""
        return self._automaton.find_matches_as_indexes(self._spell(words))

    def _spell(self, words: Sequence[str]) -> str:
        return "".join(map(self._letters.get, words, repeat("\0")))
