"""Makes posts of a table's rows."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from dashboard.readers.addresses import host_of, thread_of
from dashboard.readers.columns import FIELDS, escapes
from dashboard.readers.columns.layout import Layout
from dashboard.readers.columns.names import words_of
from dashboard.readers.columns.profile import EMPTY_LIST, NOTHING
from dashboard.readers.columns.replies import replies_of
from dashboard.readers.databases.markup import CONVERTERS
from dashboard.readers.dates import DAY_FIRST, find_date, read_date
from dashboard.readers.garbling import garbling_of
from dashboard.readers.listings import listing_row
from dashboard.readers.records import Row

# As a name, each would make one person of everybody who has none.
_NOBODY = NOTHING | {"None", "null", "N/A", "n/a", "[deleted]", "[removed]", "-"}
_UNFILLED = _NOBODY | {EMPTY_LIST}
_GUESTS = _NOBODY | {"", "0", "-1", "1"}
_YES = frozenset({"1", "true", "t", "yes", "y", "да"})
_LINK = re.compile(r"""https?://[^\s'"\[\]<>,]+""")
_REPLY = re.compile(r"\A(?:re: ?)+", re.IGNORECASE)
_CRIMEBB_MARK = re.compile(r"\*\*\*(?:CITING|LINK|IMG|IFRAME|ATTACHMENT|CODE)\*\*\*")
_MIDNIGHT = re.compile(r"[ T]00:00:00$")


class PostMaker:
    def __init__(self, layout: Layout) -> None:
        self.layout, positions = layout, layout.positions
        # A field without a column reads the empty cell that `row` appends.
        self.fields = itemgetter(*(positions.get(field, -1) for field in FIELDS))
        self.further = {role: position for role, position in positions.items() if role not in FIELDS}
        self.restorers = {
            position: restore
            for position in {*positions.values(), *layout.facts}
            if (restore := escapes.restorer(layout.profile(position)))
        }
        if "date" in positions and layout.profile(positions["date"]).has_dates_inside:
            self.restorers[positions["date"]] = find_date
        worded = [positions[field] for field in ("text", "thread_title", "author") if field in positions]
        self.garbling = garbling_of(cell for position in worded for cell in layout.profile(position).some)
        self.is_phpbb = layout.mapping.get("text") == "post_text" and "poster_id" in layout.names
        self.stamp_position = layout.names.index("bbcode_uid") if "bbcode_uid" in layout.names else -1
        self.marks_signatures = "text" in positions and escapes.has_glued_signatures(layout.profile(positions["text"]))
        names = {words_of(name.rpartition(".")[2]) for name in layout.names}
        self.is_reddit = bool(names & {"subreddit", "selftext"})
        self.is_submission = words_of(layout.mapping.get("text", "")).endswith("selftext")
        self.is_cooked = layout.mapping.get("text") == "cooked"
        self.link_position = next((n for n, name in enumerate(layout.names) if name in ("url", "data.url")), -1)
        self.url_is_thread = "url" in positions and layout.profile(positions["url"]).runs > 0.3
        self.ids_count_in_threads = self._ids_count_in_threads()
        self.replies = replies_of(layout)
        self.site = "reddit.com" if self.is_reddit else self._only_site()

    @property
    def remarks(self) -> str:
        """For the end of a file's description."""
        return " of market listings" * self.layout.is_listing + (f", {self.garbling}" if self.garbling else "")

    def row(self, line: int, written: Sequence[str], nested: bool = False) -> Row:
        """A `nested` post has its thread around it, or its replies in it."""
        cells = [*written, ""]
        if (spare := self.layout.spare_text) is not None and not cells[self.layout.positions["text"]].strip():
            cells[self.layout.positions["text"]] = cells[spare]
        for position, restore in self.restorers.items():
            cells[position] = restore(cells[position])
        if self.garbling:
            cells = list(map(self.garbling.restore, cells))
        post_id, thread_id, title, author, date, text = self.fields(cells)
        if not NOTHING.isdisjoint((post_id, thread_id, title, text)):
            post_id, thread_id, title, text = (
                "" if one in NOTHING else one for one in (post_id, thread_id, title, text)
            )
        if author in _NOBODY:
            author = ""
        if not author and (spare := self.layout.spare_author) is not None and cells[spare] not in _GUESTS:
            author = f"user {cells[spare]}"
        if "/" in thread_id:
            thread_id = thread_of(thread_id) or thread_id
        elif not thread_id and title[:3].lower() == "re:":
            title = _REPLY.sub("", title)
        if "***" in text and _CRIMEBB_MARK.search(text):
            text = CONVERTERS["crimebb"](text, "")
        elif self.is_phpbb:
            text = CONVERTERS["phpbb"](text, cells[self.stamp_position])
        if self.marks_signatures:
            text = escapes.with_signature_marked(text)
        row = Row(line, post_id, thread_id, title, author, date, text)
        if self.layout.is_listing:
            facts = [
                (fact, cells[at].replace("\n", ", "))
                for at, fact in self.layout.facts.items()
                if cells[at] not in _UNFILLED
            ]
            row = listing_row(
                line, title=title, vendor=author, description=text, facts=facts, post_id=post_id, date=date
            )
        if self.further:
            row = self._completed(
                row,
                {
                    role: cell
                    for role, at in self.further.items()
                    if (cell := cells[at].strip()) and cell not in _UNFILLED
                },
            )
        if self.is_reddit:
            row = self._of_reddit(row, cells[self.link_position])
        if self.replies and not nested:
            row = self.replies.placed(row, cells)
        if self.ids_count_in_threads and post_id:
            row = row._replace(post_id=f"{thread_id}/{post_id}")
        return row

    def _completed(self, row: Row, cells: dict[str, str]) -> Row:
        if not cells:
            return row
        thread_id, site, date, opens = row.thread_id, cells.get("site", ""), row.date, row.opens
        if (url := cells.get("url", "")) and not self.is_reddit:
            thread_id = thread_id or thread_of(url) or (url.partition("#")[0] if self.url_is_thread else "")
            site = site or (host_of(url) if thread_of(url) else "")
        elif url and not row.thread_title:  # a submission's address may be that of what it links to
            thread_id = thread_id or thread_of(url)
        if "time" in cells and date and ":" not in (day := _MIDNIGHT.sub("", date.strip())):
            date = f"{day} {cells['time']}"
        if "opens" in cells:
            opens = cells["opens"].lower() in _YES
        elif "position" in cells and self.layout.mapping["position"].endswith("post_number"):
            opens = cells["position"] == "1"
        captured = read_date(cells["captured"], DAY_FIRST) if "captured" in cells else None
        return Row(
            row.line,
            row.post_id,
            thread_id,
            row.thread_title,
            row.author,
            date,
            _whole_text(row.text, cells),
            cells.get("translation", ""),
            row.facts,
            opens,
            _site_named(site),
            captured,
        )

    def _of_reddit(self, row: Row, link: str) -> Row:
        # In a table of both, a submission has a title and stands in no thread.
        is_mixed = self.layout.spare_text is not None
        if not (bool(row.thread_title and not row.thread_id) if is_mixed else self.is_submission):
            return row._replace(thread_id=row.thread_id.removeprefix("t3_"), opens=False if row.thread_id else None)
        target = link if link not in row.text and "/comments/" not in link else ""
        text = "\n".join(filter(None, [row.text or row.thread_title, target]))
        return row._replace(thread_id=row.post_id.removeprefix("t3_"), text=text, opens=True)

    def _ids_count_in_threads(self) -> bool:
        """Whether posts are numbered anew in each thread, so that an id alone would make duplicates of them."""
        positions = self.layout.positions
        if not {"post_id", "thread_id"} <= positions.keys():
            return False
        pairs = {
            (row[positions["thread_id"]], post_id)
            for row in self.layout.sample
            if (post_id := row[positions["post_id"]])
        }
        return len({post_id for _, post_id in pairs}) < 0.8 * len(pairs)

    def _only_site(self) -> str:
        for role, site_of in (("site", _site_named), ("url", host_of)):
            if (
                role in self.further
                and (cells := self.layout.profile(self.further[role])).cells
                and not cells.is_numbers
            ):
                site, count = Counter(map(site_of, cells.cells)).most_common(1)[0]
                return site if count > 0.9 * len(cells.cells) else ""
        return ""


def quoted(text: str, author: str = "") -> str:
    name = re.sub(r'["\[\]\s]+', " ", author).strip()
    return f'[quote="{name}"]{text}[/quote]' if name else f"[quote]{text}[/quote]"


def _whole_text(text: str, cells: dict[str, str]) -> str:
    """Scrapers either cut a quote or signature out of the text, or copy it and leave it there unmarked."""
    if quote := cells.get("quote"):
        marked = quote if quote.startswith("[quote") else quoted(quote, cells.get("quoted_author", ""))
        if quote not in text:
            text = f"{marked}\n{text}"
        elif "[quote" not in text.lower() and "<blockquote" not in text:
            text = text.replace(quote, marked, 1)
    if links := [link for link in _LINK.findall(cells.get("links", ""))[:100] if link not in text]:
        text = "\n".join([text, *dict.fromkeys(links)])
    if (signature := cells.get("signature")) and text.strip():
        text = f"{text.rstrip().removesuffix(signature)}\n[sig]{signature}[/sig]"
    return text


def _site_named(written: str) -> str:
    return f"site {written}" if written.isdecimal() else host_of(written) or written
