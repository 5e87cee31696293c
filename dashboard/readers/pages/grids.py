"""A page that is one table, with a post or a product in each row: a spreadsheet saved as HTML, or a price list."""

from selectolax.lexbor import LexborNode

from dashboard.readers.files import Options
from dashboard.readers.pages.body import compact
from dashboard.readers.pages.page import Page
from dashboard.readers.records import Contents
from dashboard.readers.tables.table import WIDEST, Table
from extraction.text.markup import clean

_SPREADSHEETS = (
    "urn:schemas-microsoft-com:office:excel",
    'content="LibreOffice',
    'class="dataframe"',
    'class="waffle"',
)
_SAMPLE_ROWS = 30


def table_contents(page: Page, options: Options) -> Contents | None:
    tables = [table for table in page.tree.css("table")[:200] if not table.css_first("td table")]
    rows = max((table.css("tr") for table in tables), key=len, default=[])
    grid = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in rows]
    if len(grid) < 2 or max(map(len, grid)) < 2:
        return None
    surely = bool(options.columns) or any(mark in page.html[:5000] for mark in _SPREADSHEETS)
    if not (surely or _holds_posts(grid[:_SAMPLE_ROWS])):
        return None
    records = [(line, _texts(cells)) for line, cells in enumerate(grid, 1)]
    table = Table(iter(records), options.columns)
    if (at := table.layout.positions.get("text")) is not None:
        for cells, (_, texts) in zip(map(_spread, grid), records, strict=True):
            if at < len(cells) and (cell := cells[at]) and cell.css_first("a[href], blockquote"):
                texts[at] = compact([cell], None, "")
    return table.contents("HTML table")


def _holds_posts(grid: list[list[LexborNode]]) -> bool:
    """A forum laid out as a table has "Author" and "Message" above it too, but its cells hold more than one value."""
    records = [(line, _texts(cells)) for line, cells in enumerate(grid, 1)]
    table = Table(iter(records), {})
    layout = table.layout
    if not (table.has_header and layout.holds_posts and "author" in layout.positions and not layout.questions):
        return False
    width, author = len(table.header), layout.positions["author"]
    full = [texts for _, texts in records if len(texts) == width]
    is_regular = len(full) > 0.7 * len(records) and not any("\n" in texts[author] for texts in full)
    return is_regular and (layout.is_listing or "text" in layout.positions)


def _spread(cells: list[LexborNode]) -> list[LexborNode | None]:
    """With a gap for each further column that a cell spans."""
    spread: list[LexborNode | None] = []
    for cell in cells[:WIDEST]:
        span = (cell.attrs.get("colspan") or "")[:2]
        spread += [cell, *[None] * (int(span) - 1 if span.isdecimal() else 0)]
    return spread


def _texts(cells: list[LexborNode]) -> list[str]:
    return [clean(compact([cell], None, "")).text if cell else "" for cell in _spread(cells)]
