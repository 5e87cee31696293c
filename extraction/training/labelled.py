"""Labelled posts as people give them, with offsets into the raw body."""

import zlib
from collections.abc import Callable, Sequence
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

    @property
    def teaches(self) -> bool:
        return bool(self.spans or self.cleared) or not self.partial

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
    posts = [post for post in map(checked, read_entries(path)) if post.teaches]
    if not posts:
        raise InputError(f"{path} holds no posts that have been labelled.")
    return posts


def read_complete(path: Path, report: Callable[[str], None]) -> list[Labelled]:
    """The posts that can be scored. In a partial one, a right answer outside its spans would count as a mistake."""
    posts = read_labelled(path)
    if not (complete := [post for post in posts if not post.partial]):
        raise InputError(f"{path} holds only partial posts, which cannot be scored. Mark some as fully reviewed.")
    if len(complete) < len(posts):
        report(f"{path}: {len(posts) - len(complete):,} of {len(posts):,} posts are partial, and are left out.")
    return complete


def checked(entry: Entry) -> Labelled:
    place, text, spans, metadata, partial, cleared = entry
    if len(text) > LONGEST_TEXT:
        raise InputError(f"{place} has a text of more than {LONGEST_TEXT:,} characters.")
    fields = {key: value for key in ("lang", "seller") if (value := storable(str(metadata.get(key, ""))).strip())}
    name = storable(str(metadata.get("id", "")))
    return Labelled(
        name, storable(text), checked_spans(place, text, spans), fields, partial, cleared if partial else ()
    )
