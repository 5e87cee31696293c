"""The project's fictional corpus, kept in the inline form `⟦words|label⟧`."""

import re
import zlib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from extraction.errors import InputError
from extraction.paths import CORPUS
from extraction.spans import LABELS, Span
from extraction.training.labelled import Labelled
from extraction.values.stance import ALLOWED, FORBIDDEN

_MARKED = re.compile(r"⟦([^⟦⟧\n]+)\|([a-z_]+)([+-]?)⟧")
_HEADER = re.compile(r"^=== (.*)\n", re.MULTILINE)
_STANCES = {"+": ALLOWED, "-": FORBIDDEN}
_CHECK_EVERY = 12


def read_corpus(folder: Path = CORPUS, pattern: str = "*.txt", labels: Collection[str] = LABELS) -> list[Labelled]:
    return [post for path in sorted(folder.glob(pattern)) for post in read_inline(path, labels)]


class CorpusSplit(NamedTuple):
    replayed: list[Labelled]
    # Retraining never sees these again, so they show what it has forgotten.
    checked: list[Labelled]


def split_corpus() -> CorpusSplit:
    split = CorpusSplit([], [])
    for post in read_corpus():
        (split.replayed if zlib.crc32(post.id.encode()) % _CHECK_EVERY else split.checked).append(post)
    return split


def read_inline(path: Path, labels: Collection[str] = LABELS) -> Iterator[Labelled]:
    """Each post starts with a line `=== id key=value ...`."""
    _, *parts = _HEADER.split(path.read_text(encoding="utf-8"))
    for header, body in zip(parts[::2], parts[1::2], strict=True):
        name, *fields = header.split()
        try:
            text, spans = parse_inline(body.strip("\n"), labels)
        except ValueError as error:
            raise InputError(f"{path}, post {name}: {error}") from None
        yield Labelled(name, text, spans, dict(field.split("=", 1) for field in fields))


def parse_inline(marked: str, labels: Collection[str] = LABELS) -> tuple[str, list[Span]]:
    text, *rest = _MARKED.split(marked)
    spans = []
    for words, label, sign, following in zip(*[iter(rest)] * 4, strict=True):
        if label not in labels or words != words.strip() or (sign and label != "content"):
            raise ValueError(f"the span {words!r} has a wrong label or stray spaces")
        spans.append(Span(len(text), len(text) + len(words), label, details={"stance": _STANCES[sign]} if sign else {}))
        text += words + following
    if "⟦" in text or "⟧" in text:
        raise ValueError("a span's bracket is not closed")
    return text, spans
