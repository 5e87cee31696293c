"""Readable text in, spans with their values out."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from extraction.document import Document
from extraction.paths import SHIPPED_MODEL
from extraction.spans import LABELS, Span, by_start, fill_gaps
from extraction.taggers.rules import identifier_spans
from extraction.taggers.store import Model, load_model
from extraction.text.markup import clean
from extraction.text.readable import Link, Readable
from extraction.values.normalise import normalise
from extraction.values.ownership import mark_owners

AUTHOR_TAGGER = "author"
_AUTHOR_CONFIDENCE = 0.9
_SHORTEST_NAME = 4
# It names the channel, and is no part of the address.
_SCHEME = re.compile(r"\A(?:mailto:|xmpp:|tel:|)", re.IGNORECASE)


class Extractor:
    def __init__(self, model: Model) -> None:
        self.tagger, self.version = model

    def read(self, texts: Sequence[str]) -> list[list[Span]]:
        """The spans of texts that are already clean."""
        found = self.tagger.tag([Document(text) for text in texts])
        # In another label set, "url" may be the name of something that is no address.
        ours = set(LABELS) <= set(self.tagger.labels)
        for text, spans in zip(texts, found, strict=True):
            normalise(text, spans, keep_unread=not ours)
        return found

    def read_raw(self, bodies: Sequence[str]) -> list[list[Span]]:
        """The spans of bodies as given, markup and all, with offsets into them. Equal bodies are tagged once."""
        cleaned = {body: clean(body) for body in bodies}
        found = self.read([readable.text for readable in cleaned.values()])
        by_body = {
            body: _to_raw(readable, spans, self.tagger.labels)
            for (body, readable), spans in zip(cleaned.items(), found, strict=True)
        }
        return [by_body[body] for body in bodies]


@cache
def load_extractor(folder: Path = SHIPPED_MODEL) -> Extractor:
    return Extractor(load_model(folder))


def read_identifiers(text: str) -> list[Span]:
    """The cheap pass, for a text that is not worth the full ensemble."""
    spans = identifier_spans(Document(text))
    mark_owners(text, spans)
    return spans


def link_span(text: str, link: Link) -> Span | None:
    """The identifier that a link leads to, placed at the link's words. Those round it say whose it is."""
    found = identifier_spans(Document(link.target))
    if not found or link.target.startswith(("/", "#", ".")):
        return None
    span = replace(found[0], start=link.start, end=link.end)
    mark_owners(text, [span])
    return span


def with_author_name(text: str, spans: list[Span], author: str) -> list[Span]:
    """An author's name is a nickname wherever their post spells it so and no other span stands."""
    if len(author) < _SHORTEST_NAME or author not in text:
        return spans
    mentions = re.finditer(rf"(?<!\w){re.escape(author)}(?!\w)", text)
    return fill_gaps(
        spans, [Span(*found.span(), "nickname", _AUTHOR_CONFIDENCE, AUTHOR_TAGGER, author) for found in mentions]
    )


def _to_raw(readable: Readable, spans: list[Span], labels: list[str]) -> list[Span]:
    for span in spans:
        span.start, span.end = readable.offsets.to_raw(span.start, span.end)
    targets = [
        replace(found, start=link.raw_start + len(_SCHEME.findall(link.target)[0]), end=link.raw_end)
        for link in readable.links
        if (found := link_span(readable.text, link)) and found.label in labels
    ]
    return fill_gaps(spans, sorted(targets, key=by_start))
