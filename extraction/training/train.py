"""What the `train` command does."""

from collections.abc import Sequence

from extraction.document import Document
from extraction.errors import InputError
from extraction.paths import SHIPPED_MODEL
from extraction.spans import Span
from extraction.taggers.base import Example, Tagger, Training, labels_of
from extraction.taggers.registry import tagger_class
from extraction.taggers.store import load_model
from extraction.training.corpus import split_corpus

# Decoding takes time with the square of their number.
_MOST_LABELS = 200


def train(examples: Sequence[Example], tagger: str | None, training: Training) -> Tagger:
    """A named tagger learns from the examples alone. Otherwise they improve the shipped model."""
    if unused := training.options_given().difference(tagger_class(tagger).options if tagger else ()):
        raise InputError(f"{tagger or 'Improving the shipped model'} does not take --{min(unused).replace('_', '-')}.")
    examples = [example for example in examples if example.document.tokens.words]
    if uneven := sum(not _fits_tokens(example.document, span) for example in examples for span in example.spans):
        training.report(
            f"{uneven:,} spans cross a line or end inside a word. They are learned as whole words, by line."
        )
    if tagger:
        if partial := sum(example.partial for example in examples):
            training.report(
                f"Leaving out {partial:,} partly labelled posts. They teach only when no --tagger is named."
            )
            examples = [example for example in examples if not example.partial]
        if not any(example.spans for example in examples):
            raise InputError("The data has no spans to learn from.")
        if len(labels_of(examples)) > _MOST_LABELS:
            raise InputError(f"The data has more than {_MOST_LABELS} labels.")
        return tagger_class(tagger).fit(examples, training)
    return improve(load_model(SHIPPED_MODEL).tagger, examples, training)


def _fits_tokens(document: Document, span: Span) -> bool:
    positions, (_, starts, ends) = document.tokens_of(span.start, span.end), document.tokens
    whole = bool(positions) and (starts[positions[0]], ends[positions[-1]]) == (span.start, span.end)
    return whole and "\n" not in document.text[span.start : span.end]


def improve(tagger: Tagger, examples: Sequence[Example], training: Training) -> Tagger:
    """Goes on training, with the project's corpus replayed so that nothing is forgotten."""
    return tagger.improved(examples, [post.example() for post in split_corpus().replayed], training)
