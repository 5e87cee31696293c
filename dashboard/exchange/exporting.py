"""A case's lessons as JSONL or CoNLL."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from dashboard.correcting.lessons import Lesson, lessons_with_posts, term_examples
from dashboard.marks import Part
from dashboard.models import Case, Correction
from extraction.text.markup import clean
from extraction.training.formats.conll_writer import write_sentence
from extraction.training.formats.entry import Entry
from extraction.training.formats.native import write_record

FORMATS = ("jsonl", "conll")
_Edits = defaultdict[str, dict[int, dict[str, str]]]


def export_corrections(case: Case, file_format: str) -> Iterator[str]:
    """The text of each record in turn."""
    edits = _edits(case)
    for lesson in lessons_with_posts(case, term_examples(case)):
        entry = _entry(lesson, edits)
        if file_format == "jsonl":
            yield write_record(entry)
        else:
            yield write_sentence(_without_markup(entry) if lesson.part == Part.BODY else entry)


def _edits(case: Case) -> _Edits:
    """Who and when, by the digest and by the identity of the post: a correction carries over along both."""
    rows = Correction.objects.filter(edit__case=case, edit__undoing=None).distinct()
    edits: _Edits = defaultdict(dict)
    for pk, by, at, *keys in rows.values_list(
        "edit", "edit__made_by__username", "edit__made_at", "post__digest", "post__identity"
    ):
        for key in keys:
            edits[key][pk] = {"by": by, "at": at.isoformat(timespec="seconds")}
    return edits


def _entry(lesson: Lesson, edits: _Edits) -> Entry:
    post, part, marked, labelled = lesson
    links = [
        {"link": mark.start, "target": post.links[mark.start].target, "label": mark.label, "stance": mark.stance}
        for mark in sorted(marked.marks[Part.LINK])
    ]
    metadata: dict[str, Any] = {
        "id": labelled.id,
        **labelled.fields,
        "corrected": [edit for _, edit in sorted((edits[post.digest] | edits[post.identity]).items())],
        **({"links": links} if part == Part.BODY else {"part": part}),
    }
    said = {key: one for key, one in metadata.items() if one}
    return Entry("", labelled.text, labelled.spans, said, labelled.partial, labelled.cleared)


def _without_markup(entry: Entry) -> Entry:
    readable = clean(entry.text)
    from_raw = readable.offsets.from_raw
    spans = [replace(one, start=at[0], end=at[1]) for one in entry.spans if (at := from_raw(one.start, one.end))]
    cleared = [at for place in entry.cleared if (at := from_raw(*place))]
    return entry._replace(text=readable.text, spans=spans, cleared=cleared)
