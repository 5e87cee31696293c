"""Rows of cells, from whatever file, as posts: finds the header, and tells posts from titles, totals and debris."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from dashboard.readers.columns import FIELDS
from dashboard.readers.columns.choosing import choose, choose_for_openers
from dashboard.readers.columns.layout import Layout, distinct_names
from dashboard.readers.columns.posts import PostMaker
from dashboard.readers.records import Contents, Rejected, Row, reject
from dashboard.readers.tables.header import find_header, whole_header
from extraction.errors import InputError

# A row's line and its cells.
Record = tuple[int, list[str]]
SAMPLE_ROWS = 1000
WIDEST = 2000
_SAMPLE_CHARACTERS = 4_000_000
_ROWS_UNDER_HEADER = 30
_DATE_LIKE = re.compile(r"\d\D+\d+\D+\d|\d{4}")
_TOTAL = re.compile(
    r"(?:(?:grand |sub)?totals?|sum|count|итого?|всего)\b[\w ]{0,20}:?[\d ]*|\(\d+ rows?\)", re.IGNORECASE
)


class Table:
    def __init__(self, records: Iterator[Record | Rejected], chosen: Mapping[str, str]) -> None:
        head = list(_head(records))
        rows = [record for record in head if not isinstance(record, Rejected)]
        if any(len(cells) > WIDEST and any(cells[WIDEST:]) for _, cells in rows[:3]):
            raise InputError(f"The table has more than {WIDEST:,} columns.")
        at = find_header([cells[:WIDEST] for _, cells in rows])
        self.has_header = at is not None
        if at is None:
            widths = Counter(len(cells) for _, cells in rows)
            self.header = [""] * min(max(widths, key=lambda width: (widths[width], width), default=0), WIDEST)
            while len(self.header) > 2 and len(rows) > 1 and sum(bool(cell.strip()) for cell in rows[0][1]) == 1:
                title = rows.pop(0)
                head[head.index(title)] = reject(title[0], "It is a title, not a post.", "".join(title[1]))
        else:
            self.header, at = whole_header([cells[:WIDEST] for _, cells in rows[: at + _ROWS_UNDER_HEADER]], at)
            head, rows = head[head.index(rows[at]) + 1 :], rows[at + 1 :]
            # R and pandas may leave the name of the row numbers out.
            if len(rows) > 1 and all(
                len(cells) == len(self.header) + 1 and cells[0].isdecimal() and cells[-1] for _, cells in rows
            ):
                self.header.insert(0, "")
        width = len(self.header)
        sample = [
            _fitted(cells, width)
            for _, cells in rows
            if len(cells) > width / 2 and not _is_total(cells) and cells != self.header
        ]
        self.layout: Layout = choose(distinct_names(self.header), sample, chosen)
        self.records = chain(head, records)

    def contents(self, description: str, encoding: str = "") -> Contents:
        layout = self.layout
        if not layout.holds_posts:
            raise no_posts(layout)
        maker = PostMaker(layout)
        description += " without a header" * (not self.has_header) + maker.remarks
        return Contents(
            description,
            self.rows(maker),
            encoding,
            maker.site,
            columns=layout.names,
            mapping=layout.mapping,
            questions=layout.questions,
        )

    def rows(self, maker: PostMaker) -> Iterator[Row | Rejected]:
        header, width, positions = self.header, len(self.header), self.layout.positions
        needed = max(positions[field] for field in FIELDS if field in positions) + 1
        probe = needed - 1
        openers = PostMaker(choose_for_openers(self.layout)) if self.layout.opener_text is not None else None
        in_broken_row, last_opener = False, ""
        for record in self.records:
            if isinstance(record, Rejected):
                in_broken_row = True
                yield record
                continue
            line, cells = record
            if len(cells) != width:
                if not any(map(str.strip, cells)):
                    continue
                if len(cells) < needed or any(map(str.strip, cells[width:])):
                    reason = f"The row has {len(cells)} cells, but the table has {width} columns."
                    yield reject(line, reason, ", ".join(cells))
                    continue
                cells = _fitted(cells, width)
            # Files that were joined end to end repeat their header.
            if cells[probe].strip() == header[probe] and [cell.strip().lstrip("\ufeff") for cell in cells] == header:
                continue
            if "" in cells or cells[probe].isspace():
                if not any(map(str.strip, cells)):
                    continue
                if _is_total(cells):
                    yield reject(line, "It is a total, not a post.", ", ".join(cells))
                    continue
            row = maker.row(line, cells)
            if openers and (opener := openers.row(line, cells)).text not in ("", last_opener):
                last_opener, post_id = opener.text, row.thread_id and f"thread-{row.thread_id}"
                yield opener._replace(
                    post_id=post_id, thread_id=row.thread_id, thread_title=row.thread_title, opens=True, site=row.site
                )
            # A line of the broken row's text may happen to have as many commas as a row.
            in_broken_row = in_broken_row and bool(row.date) and not _DATE_LIKE.search(row.date[:60])
            yield (
                reject(line, "It seems to be a part of the broken row above it.", ", ".join(cells))
                if in_broken_row
                else row
            )


def no_posts(layout: Layout) -> InputError:
    return InputError(
        f"This is no forum export: none of its columns ({layout.listed()}) holds the text of posts. "
        "If one does, name it text."
    )


def _head(records: Iterable[Record | Rejected]) -> Iterator[Record | Rejected]:
    count = characters = 0
    for record in records:
        if isinstance(record, Rejected):
            yield record
        elif any(map(str.strip, record[1])):
            yield record
            characters += sum(map(len, record[1])) + len(record[1])
        else:
            continue
        count += 1
        if count >= SAMPLE_ROWS or characters > _SAMPLE_CHARACTERS:
            return


def _fitted(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))


def _is_total(cells: list[str]) -> bool:
    first, *others = [cell for cell in map(str.strip, cells) if cell] or [""]
    return (
        bool(_TOTAL.fullmatch(first))
        and len(others) < len(cells) - 1
        and all(re.fullmatch(r"[\d ,.]+", cell) for cell in others)
    )
