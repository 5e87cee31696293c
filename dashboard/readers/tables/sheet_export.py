"""A program that writes a workbook's sheets as JSON lines: an object for each sheet, then a list for each row.

It runs apart, with bounded memory, because the spreadsheet library makes room for every cell between the first and
the last, and ends its process when there is no room. It imports nothing of the project, to start quickly.
"""

import json
import resource
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

MEMORY = 2 * 1024**3
MOST_CELLS = 30_000_000
TOO_LARGE, LOCKED, DAMAGED = 3, 4, 5


def _sheets(path: str) -> Iterator[Any]:
    import python_calamine as calamine

    with Path(path).open("rb") as file:
        workbook = calamine.CalamineWorkbook.from_filelike(file)
    cells = 0
    for name in (one.name for one in workbook.sheets_metadata if one.typ == calamine.SheetTypeEnum.WorkSheet):
        # XLSX has both, XLS only merged cells, and ODS neither.
        for merges, links in ((True, True), (True, False), (False, False)):
            try:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=merges, load_hyperlinks=links)
                break
            except (calamine.HyperlinksNotSupported, calamine.MergedCellsNotSupported):
                continue
        if not sheet.end:
            continue
        cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if cells > MOST_CELLS:
            raise MemoryError
        targets = [(*link.range[0], link.target) for link in sheet.hyperlinks if link.target] if links else []
        yield {"name": name, "links": [(row + 1, column, target) for row, column, target in targets]}
        yield from _rows(sheet, sheet.merged_cell_ranges if merges else [])


def _rows(sheet: Any, merged: list[tuple[tuple[int, int], tuple[int, int]]]) -> Iterator[list[Any]]:
    rows = sheet.to_python(skip_empty_area=False)
    # A thread's title or an author is often merged down over its posts.
    filled = [any(cell != "" for cell in row) for row in rows] if merged else []
    for (top, left), (bottom, right) in merged:
        if left == right < len(rows[0]):
            for below in range(top + 1, min(bottom + 1, len(rows))):
                rows[below][left] = rows[top][left] if filled[below] else ""
    for number, row in enumerate(rows, 1):
        if row.count("") < len(row):
            yield [number, *(cell if type(cell) is str else _written(cell) for cell in row)]


def _written(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def main(path: str) -> int:
    from python_calamine import CalamineError, PasswordError

    with suppress(ValueError):  # a lower limit holds already
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    encode = json.JSONEncoder(ensure_ascii=False).encode
    try:
        sys.stdout.buffer.writelines(f"{encode(line)}\n".encode() for line in _sheets(path))
    except MemoryError:
        return TOO_LARGE
    except PasswordError:
        return LOCKED
    except CalamineError as error:
        return TOO_LARGE if "Cell limit" in str(error) else DAMAGED
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
