"""What the `train` command does."""

from collections.abc import Sequence

from extraction.errors import InputError
from extraction.paths import SHIPPED_MODEL
from extraction.taggers.base import Example, Tagger, Training
from extraction.taggers.registry import tagger_class
from extraction.taggers.store import load_model
from extraction.training.corpus import read_corpus


def train(examples: Sequence[Example], tagger: str | None, training: Training) -> Tagger:
    """A named tagger learns from the examples alone. Otherwise they improve the shipped model."""
    if training.epochs is not None and training.epochs < 1:
        raise InputError("Training needs at least one epoch.")
    examples = [example for example in examples if example.document.tokens.words]
    if tagger:
        if not any(example.spans for example in examples):
            raise InputError("The data has no spans to learn from.")
        return tagger_class(tagger).fit(examples, training)
    replay = [post.example() for post in read_corpus()]
    return load_model(SHIPPED_MODEL).tagger.improved(examples, replay, training)
