"""Rows kept on disk between the reading of a file and their storing, so that nothing is parsed twice."""

import marshal
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

from dashboard.readers.records import Rejected, Row

_BLOCK_CHARACTERS = 500_000
_ROW_CHARACTERS = 200
_SIZE_BYTES = 4


def write_rows(spool: IO[bytes], rows: Iterable[Row | Rejected]) -> None:
    block: list[tuple[Any, ...]] = []
    characters = 0
    for row in rows:
        if isinstance(row, Row):
            block.append((*row[:-1], row.captured and row.captured.isoformat()))
            characters += _ROW_CHARACTERS + len(row.text)
        else:
            block.append(tuple(row))
            characters += _ROW_CHARACTERS + len(row.excerpt)
        if characters > _BLOCK_CHARACTERS:
            _write(spool, block)
            block, characters = [], 0
    _write(spool, block)
    _write(spool, None)


def _write(spool: IO[bytes], block: list[tuple[Any, ...]] | None) -> None:
    packed = marshal.dumps(block, 2)  # later versions may write equal rows as different bytes
    spool.write(len(packed).to_bytes(_SIZE_BYTES) + packed)


def read_rows(spool: IO[bytes], start: int) -> Iterator[Row | Rejected]:
    """What one call of `write_rows` wrote from `start` on."""
    spool.seek(start)
    while (block := marshal.loads(spool.read(int.from_bytes(spool.read(_SIZE_BYTES))))) is not None:
        for cells in block:
            if len(cells) == len(Rejected._fields):
                yield Rejected._make(cells)
            else:
                yield Row._make((*cells[:-1], datetime.fromisoformat(cells[-1])) if cells[-1] else cells)
