"""Maximum matching of labelled phrases against a sequence of words."""

from collections.abc import Iterable, Sequence

from extraction.text.runs import RunFinder

# The positions from first up to last, which is left out, and the label.
Found = tuple[int, int, str]


class Phrases:
    def __init__(self, entries: Iterable[tuple[Sequence[str], str]]) -> None:
        """No span crosses a line, so a phrase that does is left out."""
        self.entries = [(words, label) for words, label in entries if words and "\n" not in "".join(words)]
        self.labels = sorted({label for _, label in self.entries})
        self._forwards = RunFinder([words for words, _ in self.entries])
        self._backwards = RunFinder([words[::-1] for words, _ in self.entries])

    def forwards(self, words: Sequence[str]) -> list[Found]:
        matches = self._forwards.find(words)
        return [(first, last, self.entries[entry][1]) for entry, first, last in matches]

    def backwards(self, words: Sequence[str]) -> list[Found]:
        matches = self._backwards.find(words[::-1])
        return [(len(words) - last, len(words) - first, self.entries[entry][1]) for entry, first, last in matches[::-1]]

    def both_ways(self, words: Sequence[str]) -> list[Found]:
        """Chen 3.6: the direction that cuts the words into fewer pieces wins, then the one with more matches."""
        return max(
            self.forwards(words),
            self.backwards(words),
            key=lambda found: (sum(last - first - 1 for first, last, _ in found), len(found)),
        )
