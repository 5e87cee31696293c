"""Maximum matching of labelled phrases against a sequence of words."""

from collections.abc import Iterable, Sequence
from itertools import repeat

from ahocorasick_rs import AhoCorasick, MatchKind

# The positions from first up to last, which is left out, and the label.
Found = tuple[int, int, str]


class Phrases:
    def __init__(self, entries: Iterable[tuple[Sequence[str], str]]) -> None:
        """No span crosses a line, so a phrase that does is left out."""
        self.entries = [(words, label) for words, label in entries if words and "\n" not in "".join(words)]
        self.labels = sorted({label for _, label in self.entries})
        # Each word is given one character, so that the automaton's offsets are positions.
        known = dict.fromkeys(word for words, _ in self.entries for word in words)
        self._letters = {word: chr(0x10000 + number) for number, word in enumerate(known)}
        patterns = [self._spell(words) for words, _ in self.entries]
        self._forwards = AhoCorasick(patterns, matchkind=MatchKind.LeftmostLongest)
        self._backwards = AhoCorasick([pattern[::-1] for pattern in patterns], matchkind=MatchKind.LeftmostLongest)

    def forwards(self, words: Sequence[str]) -> list[Found]:
        matches = self._forwards.find_matches_as_indexes(self._spell(words))
        return [(first, last, self.entries[entry][1]) for entry, first, last in matches]

    def backwards(self, words: Sequence[str]) -> list[Found]:
        matches = self._backwards.find_matches_as_indexes(self._spell(words)[::-1])
        return [(len(words) - last, len(words) - first, self.entries[entry][1]) for entry, first, last in matches[::-1]]

    def both_ways(self, words: Sequence[str]) -> list[Found]:
        """Chen 3.6: the direction that cuts the words into fewer pieces wins, then the one with more matches."""
        return max(
            self.forwards(words),
            self.backwards(words),
            key=lambda found: (sum(last - first - 1 for first, last, _ in found), len(found)),
        )

    def _spell(self, words: Sequence[str]) -> str:
        return "".join(map(self._letters.get, words, repeat("\0")))
