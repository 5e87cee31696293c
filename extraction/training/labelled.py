"""Labelled posts as people give them, with offsets into the raw body."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from extraction.decoding import storable
from extraction.document import Document
from extraction.errors import InputError
from extraction.jsonl import LONGEST_TEXT
from extraction.spans import Span
from extraction.taggers.base import Example
from extraction.text.markup import clean
from extraction.training.formats.detect import read_entries
from extraction.training.formats.entry import Entry, checked_spans


class Labelled(NamedTuple):
    id: str
    text: str
    spans: list[Span]
    fields: dict[str, str]
    # As in `Example`.
    partial: bool = False
    cleared: Sequence[tuple[int, int]] = ()

    def example(self) -> Example:
        """The post as a tagger will meet it: through the cleaner. A span inside a tag has no words left to learn."""
        readable = clean(self.text)
        spans = [
            Span(*bounds, span.label, details=dict(span.details))
            for span in self.spans
            if (bounds := readable.offsets.from_raw(span.start, span.end))
        ]
        seller = self.fields.get("seller", "none")
        # Every file has a post 1, so an id alone would put strangers in one group.
        group = f"{self.id} {zlib.crc32(self.text.encode()):08x}" if seller == "none" else seller
        cleared = [bounds for place in self.cleared if (bounds := readable.offsets.from_raw(*place))]
        return Example(Document(readable.text), spans, group, self.partial, cleared)


def read_labelled(path: Path) -> list[Labelled]:
    """Our JSONL, CoNLL, or an export of doccano or Label Studio."""
    posts = [_labelled(entry) for entry in read_entries(path)]
    if not posts:
        raise InputError(f"{path} holds no posts that have been labelled.")
    return posts


def _labelled(entry: Entry) -> Labelled:
    place, text, spans, metadata = entry
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{place} has a text of more than {LONGEST_TEXT:,} characters.")
    fields = {key: value for key in ("lang", "seller") if (value := storable(str(metadata.get(key, ""))).strip())}
    return Labelled(storable(str(metadata.get("id", ""))), storable(text), checked_spans(place, text, spans), fields)
