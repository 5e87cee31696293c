"""Labelled posts as people give them, with offsets into the raw body."""

from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from extraction.document import Document
from extraction.errors import InputError
from extraction.jsonl import read_texts
from extraction.spans import Span, by_start
from extraction.taggers.base import Example
from extraction.text.markup import clean


class Labelled(NamedTuple):
    id: str
    text: str
    spans: list[Span]
    fields: dict[str, str]

    def example(self) -> Example:
        """The post as a tagger will meet it: through the cleaner. A span inside a tag has no words left to learn."""
        readable = clean(self.text)
        spans = [
            Span(*bounds, span.label, details=dict(span.details))
            for span in self.spans
            if (bounds := readable.offsets.from_raw(span.start, span.end))
        ]
        seller = self.fields.get("seller", "none")
        return Example(Document(readable.text), spans, self.id if seller == "none" else seller)


def read_labelled(path: Path) -> list[Labelled]:
    posts = []
    for place, record in read_texts(path):
        if not isinstance(record.get("spans"), list):
            raise InputError(f'{place} has no list of "spans".')
        spans = sorted((_span(place, written, len(record["text"])) for written in record["spans"]), key=by_start)
        for first, second in pairwise(spans):
            if second.start < first.end:
                raise InputError(
                    f"{place}: the spans {first.start}-{first.end} and {second.start}-{second.end} overlap."
                )
        fields = {key: str(record[key]) for key in ("lang", "seller") if record.get(key)}
        posts.append(Labelled(str(record["id"]), record["text"], spans, fields))
    if not posts:
        raise InputError(f"{path} holds no posts.")
    return posts


def _span(place: str, written: Any, length: int) -> Span:
    match written:
        case {"start": int(start), "end": int(end), "label": str(label)} if label:
            if not 0 <= start < end <= length:
                raise InputError(f"{place}: the span {start}-{end} does not lie within the text's {length} characters.")
            return Span(start, end, label, details={"stance": written["stance"]} if written.get("stance") else {})
    raise InputError(f"{place}: each span needs a whole-number start and end, and a label.")
