"""The preview of an export, as plain data."""

import re
from collections import Counter
from itertools import islice
from typing import Any

from dashboard.readers.dates import is_relative
from dashboard.readers.export import Export
from dashboard.readers.members import FAILED, SKIPPED
from dashboard.readers.records import PostRecord, Rejected
from extraction.decoding import storable
from extraction.text.markup import clean
from extraction.text.readable import QUOTE, SIGNATURE

_POSTS_SHOWN, _OTHERS_SHOWN = 10, 20
_ROWS_COUNTED = 2000
_FLAG = re.compile(r" \(--[^()]*\)")
_CHARACTERS_SHOWN = 20_000


def findings_of(export: Export) -> dict[str, Any]:
    records = list(islice(export.records(), _ROWS_COUNTED))
    posts = [record for record in records if isinstance(record, PostRecord)]
    # A chat may begin with many pictures, which would show nothing of how it is read.
    shown = posts[:2] + [post for post in posts[2:] if post.body][: _POSTS_SHOWN - 2]
    read = export.read or export.members[:1]
    table = next((member for member in read if member.columns), None)
    undated = [post for post in posts if not post.date and post.written_date.strip()]
    return {
        "problem": storable(export.problem),
        "questions": {question.option: storable(_FLAG.sub("", question.why)) for question in export.questions},
        "partial": export.partial,
        "rows": export.rows,
        "files": len(export.members),
        "files_read": len(export.read),
        "files_skipped": sum(member.outcome == SKIPPED for member in export.members),
        "files_failed": sum(member.outcome == FAILED for member in export.members),
        "failures": [[one.name, storable(one.reason)] for one in export.members if one.outcome == FAILED][
            :_OTHERS_SHOWN
        ],
        **{
            name: _commonest([getattr(member, name) for member in read])
            for name in ("description", "encoding", "date_order", "time_zone")
        },
        "sources": _commonest([post.source for post in posts] or [member.source for member in read]),
        "captured": next((f"{post.captured:%Y-%m-%d %H:%M}" for post in posts if post.captured), ""),
        "columns": list(map(storable, table.columns)) if table else [],
        "mapping": {field: storable(column) for field, column in table.mapping.items()} if table else {},
        "relative": next((storable(post.written_date[:60]) for post in undated if lacks_capture_date(post)), ""),
        "unreadable": next((storable(post.written_date[:60]) for post in undated if not lacks_capture_date(post)), ""),
        "rejected": [[one.line, storable(one.reason)] for one in records if isinstance(one, Rejected)][:_OTHERS_SHOWN],
        "posts": [_sample(post) for post in shown],
    }


def lacks_capture_date(record: PostRecord) -> bool:
    return not (record.date or record.captured) and bool(record.written_date) and is_relative(record.written_date)


def _commonest(values: list[str]) -> list[str]:
    return [storable(value) for value, _ in Counter(filter(None, values)).most_common(_OTHERS_SHOWN)]


def _sample(post: PostRecord) -> dict[str, Any]:
    return {
        "post_id": post.post_id,
        "title": post.thread_title,
        "author": post.author,
        "date": post.date and f"{post.date:%Y-%m-%d %H:%M}",
        "written_date": storable(post.written_date[:60]),
        "raw": post.body[:_CHARACTERS_SHOWN],
        "translation": post.translation[:_CHARACTERS_SHOWN],
        "facts": post.facts,
    }


def printed_post(record: PostRecord) -> dict[str, Any]:
    """A line of the `preview` command."""
    readable = clean(record.body)
    text, signatures = readable.text, [region for region in readable.regions if region.kind == SIGNATURE]
    borders = [0, *(border for region in signatures for border in (region.start, region.end)), len(text)]
    body = "".join(text[start:end] for start, end in zip(borders[::2], borders[1::2], strict=True))
    return {
        "post_id": record.post_id or None,
        "thread_id": record.thread_id or None,
        "thread_title": record.thread_title or None,
        "author": record.author or None,
        "date": record.date and record.date.isoformat(),
        "text": body.rstrip() if signatures else body,
        "quotes": [text[region.start : region.end] for region in readable.regions if region.kind == QUOTE],
        "signature": "\n".join(text[region.start : region.end] for region in signatures) or None,
        "links": [link.target for link in readable.links],
        "translation": clean(record.translation).text if record.translation else None,
        "facts": dict(record.facts),
    }
