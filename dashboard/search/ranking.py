"""How well a post answers a query."""

from dashboard.search.facts import identifier_mark
from dashboard.search.query import Query

_USUAL_LENGTH = 300


class Scorer:
    """BM25's saturation and length, the same on both databases. A post with the identifier itself comes first."""

    def __init__(self, query: Query) -> None:
        self.phrases = [(f" {' '.join(words)} ", 1.0 if typed else 0.7) for words, typed in query.phrases.items()]
        self.marks = [identifier_mark(*reading) for reading in query.identifiers]

    def score(self, length: int, marks: str, words: str) -> float:
        words, damping = f" {words} ", 0.6 + 0.6 * length / _USUAL_LENGTH
        counts = ((words.count(phrase), weight) for phrase, weight in self.phrases if phrase in words)
        return sum(weight * n / (n + damping) for n, weight in counts) + 100 * any(map(marks.__contains__, self.marks))
