from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from dashboard.management.base import PlainCommand, add_reading_options
from dashboard.readers.export import survey
from dashboard.readers.records import PostRecord, Rejected
from extraction.text.markup import clean
from extraction.text.readable import QUOTE, SIGNATURE


class Command(PlainCommand):
    help = "Print the posts that a file would import, as JSONL. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        add_reading_options(parser)

    def handle(self, file: Path, encoding: str, date_order: str, **_: Any) -> None:
        for record in survey(file, str(file), encoding, date_order).records():
            if isinstance(record, Rejected):
                self.report(f"Line {record.line} is rejected. {record.reason}")
            else:
                self.print_json(_shown(record))


def _shown(record: PostRecord) -> dict[str, Any]:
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
    }
