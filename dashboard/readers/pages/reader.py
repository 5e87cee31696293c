"""Saved pages: HTML, MHTML and WARC."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from dashboard.readers.files import File
from dashboard.readers.pages.capture import Capture, check_size
from dashboard.readers.records import Contents, Rejected, Row, reject
from extraction.errors import InputError

# Comments, a declaration or a server's warning may come first. A CSV file with HTML in its cells starts otherwise.
_PAGE = re.compile(
    rb"\s*(?:<(?:!|\?xml|(?:html|head|body|meta|title|link|script|style|table|div|center|br|h\d|p|article|section|main|ul|form)\b)"
    rb"|[^<\"{\[,;\t]{0,200}<(?:!doctype html|html))",
    re.IGNORECASE,
)
_MHTML = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
_MAIL_HEADER = re.compile(rb"[\w-]+: ")
_MARKS = b"\xef\xbb\xbf\xff\xfe"


def read_page(file: File) -> Contents | None:
    if not (_PAGE.match(file.head[:20_000].replace(b"\0", b"").lstrip(_MARKS)) or file.options.format == "page"):
        return None
    # The parser is imported only for a page, since start-up time counts.
    from dashboard.readers.pages.contents import contents_of_capture

    check_size(file.path.stat().st_size)
    return contents_of_capture(Capture(file.path.read_bytes()), file.options)


def read_web_archive(file: File) -> Contents | None:
    head = file.head[:4000].lstrip(_MARKS)
    if head.startswith(b"WARC/"):
        contents = Contents("Web archive (WARC)", iter(()))
        contents.rows = _warc_rows(file, contents)
        return contents
    if not (_MAIL_HEADER.match(head) and _MHTML.search(head)):
        return None
    from dashboard.readers.pages.archives import mhtml_page
    from dashboard.readers.pages.contents import contents_of_capture

    contents = contents_of_capture(mhtml_page(file), file.options)
    return replace(contents, description=f"{contents.description} (MHTML)")


def _warc_rows(file: File, whole: Contents) -> Iterator[Row | Rejected]:
    from dashboard.readers.pages.archives import warc_pages

    others: Counter[str] = Counter()
    line = 0
    try:
        for capture in warc_pages(file, others):
            for row in _rows_of(capture, file, whole):
                yield row._replace(line=(line := line + 1))
    except InputError as error:
        yield reject(line := line + 1, str(error), "")
    for kind, count in others.items():
        yield reject(line := line + 1, f"Records that are not read: {kind}.", f"{count:,} of them")


def _rows_of(capture: Capture, file: File, whole: Contents) -> Iterator[Row | Rejected]:
    from dashboard.readers.pages.contents import contents_of_capture

    try:
        page = contents_of_capture(capture, replace(file.options, columns={}))
    except InputError as error:
        yield reject(0, str(error), capture.url)
        return
    whole.date_order, whole.encoding = whole.date_order or page.date_order, whole.encoding or page.encoding
    for row in page.rows:
        if isinstance(row, Row):
            row = row._replace(date=_zoned(row.date, page, file), site=page.site, captured=page.captured)
        yield row


def _zoned(date: str, page: Contents, file: File) -> str:
    """The sites in one archive keep different times, so each date takes its page's zone with it."""
    has_no_zone = re.search(r"(?i)(?<![+-])\b\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$", date)
    return f"{date} {page.time_zone}" if has_no_zone and page.time_zone and not file.options.time_zone else date
