"""The pages in an MHTML or WARC file."""

import email
import zlib
from collections import Counter
from collections.abc import Iterator

from dashboard.readers.dates import DAY_FIRST, read_date
from dashboard.readers.files import File
from dashboard.readers.pages.capture import LARGEST_PAGE, Capture
from dashboard.readers.pages.clock import header_date
from extraction.errors import InputError

# Its pictures and fonts are in it too.
_LARGEST_MHTML = 4 * LARGEST_PAGE
_HTML_TYPES = ("text/html", "application/xhtml+xml")


def mhtml_page(file: File) -> Capture:
    if file.path.stat().st_size > _LARGEST_MHTML:
        raise InputError(f"The MHTML file is larger than {_LARGEST_MHTML // 1024**2} MB.")
    try:
        message = email.message_from_bytes(file.path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        # The page comes first. Later ones are its frames.
        part = next((part for part in message.walk() if part.get_content_type() in _HTML_TYPES), None)
    except RecursionError:
        part = None
    if part is None or not isinstance(data := part.get_payload(decode=True), bytes):
        raise InputError("The MHTML file holds no page. Save it again.")
    url = "".join(str(part["Content-Location"] or message["Snapshot-Content-Location"] or "").split())
    return Capture(data, url, header_date(str(message["Date"])), part.get_content_charset(""))


def warc_pages(file: File, others: Counter[str]) -> Iterator[Capture]:
    """Counts in `others` the records that are no page, by kind."""
    from warcio.archiveiterator import ArchiveIterator
    from warcio.bufferedreaders import BufferedReader
    from warcio.exceptions import ArchiveLoadFailed
    from warcio.statusandheaders import StatusAndHeadersParserException

    unpackable = ("", "identity", "none", *BufferedReader.get_supported_decompressors())
    with file.path.open("rb") as stream:
        try:
            for record in ArchiveIterator(stream):
                http, headers = record.http_headers, record.rec_headers
                kind, _, charset = ((http or headers).get_header("Content-Type") or "").lower().partition(";")
                if record.rec_type not in ("response", "resource"):
                    others["requests and notes"] += 1
                elif http and http.get_statuscode() != "200":
                    others["redirects and errors"] += 1
                elif kind.strip() not in (*_HTML_TYPES, ""):  # a hand-made server may name no type
                    others["pictures, scripts and other files"] += 1
                elif http and (http.get_header("Content-Encoding") or "").lower() not in unpackable:
                    others["pages packed with Brotli or the like, which cannot be unpacked"] += 1
                else:
                    data = record.content_stream().read(LARGEST_PAGE + 1)
                    # Its last post may end in mid-word, or in mid-number.
                    if (
                        len(data) <= LARGEST_PAGE
                        and record.raw_stream.read(1) == b""
                        and getattr(record.raw_stream, "limit", 0)
                    ):
                        raise EOFError
                    yield Capture(
                        data,
                        (headers.get_header("WARC-Target-URI") or "").strip("<>"),
                        read_date(headers.get_header("WARC-Date") or "", DAY_FIRST),
                        charset.partition("=")[2].strip("\"' "),
                    )
        # warcio raises AttributeError for a response that has no address.
        except (ArchiveLoadFailed, StatusAndHeadersParserException, EOFError, ValueError, AttributeError, zlib.error):
            raise InputError("The archive is damaged or cut short here. Whatever follows is not read.") from None
