"""A trained model as the dashboard serves it."""

from collections.abc import Sequence

from extraction.document import Document
from extraction.spans import IDENTIFIER_LABELS, Span
from extraction.taggers.base import Tagger
from extraction.taggers.rules import RuleTagger
from extraction.taggers.turns import Turn, combine


class BackedTagger(Tagger):
    """People are linked by identifiers, so rules read those whatever the model. The shipped model reads the attributes
    that this one was never taught, without which no provider would be found."""

    name = "backed"

    def __init__(self, trained: Tagger, shipped: Tagger) -> None:
        self.labels = sorted({*trained.labels, *shipped.labels})
        self._members = {"rules": RuleTagger(), "trained": trained}
        self._turns = [Turn(["rules"], list(IDENTIFIER_LABELS)), Turn(["trained"])]
        if untaught := sorted(set(shipped.labels).difference(trained.labels, IDENTIFIER_LABELS)):
            self._members["shipped"] = shipped
            self._turns.append(Turn(["shipped"], untaught))

    def tag(self, documents: Sequence[Document]) -> list[list[Span]]:
        return combine({name: member.tag(documents) for name, member in self._members.items()}, self._turns)
