"""Short repetitions of partial corrections. One told word among a post's hundreds would barely be learned."""

import random
from collections import defaultdict
from collections.abc import Sequence

from extraction.document import Document
from extraction.spans import IDENTIFIER_LABELS, Span
from extraction.taggers.base import Example

_EACH, _MOST = 6, 300
_MOST_CONTEXT = 8

Place = tuple[Document, Span]


class Drills:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self.random = random.Random(seed)
        self.told: list[Place] = []
        self.slots: defaultdict[str, list[Place]] = defaultdict(list)
        for document, spans, _, partial, cleared in examples:
            for span in [*spans, *(Span(*place, "") for place in cleared)]:
                if span.label not in IDENTIFIER_LABELS and document.tokens_of(span.start, span.end):
                    (self.told if partial else self.slots[span.label]).append((document, span))

    def words(self) -> set[str]:
        tokens = ((document, document.tokens_of(span.start, span.end)) for document, span in self.told)
        return {document.tokens.words[position] for document, positions in tokens for position in positions}

    def draw(self) -> list[Example]:
        places = self.told * _EACH
        return list(map(self._drill, self.random.sample(places, min(len(places), _MOST))))

    def _drill(self, told: Place) -> Example:
        """The words among a few of their own neighbours, or in the place of another span with their label."""
        words, label = told[0].text[told[1].start : told[1].end], told[1].label
        document, span = self.random.choice(self.slots[label]) if self.slots[label] and self._toss() else told
        positions, (_, starts, ends) = document.tokens_of(span.start, span.end), document.tokens
        first = max(0, positions[0] - self.random.randint(0, _MOST_CONTEXT))
        last = min(len(ends) - 1, positions[-1] + self.random.randint(0, _MOST_CONTEXT))
        before, after = document.text[starts[first] : span.start], document.text[span.end : ends[last]]
        # Other words must not run into their new neighbours.
        before += " " * before[-1:].isalnum()
        place = len(before), len(before) + len(words)
        drilled = Document(before + words + " " * after[:1].isalnum() + after)
        return Example(drilled, [Span(*place, label)] if label else [], "", True, [] if label else [place])

    def _toss(self) -> bool:
        return self.random.random() < 0.5
