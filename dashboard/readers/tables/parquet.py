"""Parquet, a batch at a time. Its rows may be nested as JSON's are."""

from collections.abc import Iterator
from pathlib import Path

from dashboard.readers.files import File
from dashboard.readers.records import Contents
from dashboard.readers.structured.documents import Document
from dashboard.readers.structured.posts import contents_of
from extraction.errors import InputError

LARGEST_UNPACKED = 16 * 1024**3
_BATCH = 256


def read_parquet(file: File) -> Contents | None:
    if not file.head.startswith(b"PAR1") or b"\0" not in file.head:
        return None
    return contents_of(_batches(file.path), "Parquet table", file.options.columns)


def _batches(path: Path) -> Iterator[Document]:
    import pyarrow as pa  # slow to import
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path, buffer_size=1024**2, pre_buffer=False) as table:
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            if sum(group.total_byte_size for group in groups) > LARGEST_UNPACKED:
                raise InputError("The table unpacks to more than 16 GB. Split it.")
            # Python's times end at microseconds.
            schema = pa.schema(
                column.with_type(pa.timestamp("us", column.type.tz)) if pa.types.is_timestamp(column.type) else column
                for column in table.schema_arrow
            )
            for batch in table.iter_batches(_BATCH, use_threads=False):
                yield Document(0, batch.cast(schema, safe=False).to_pylist())
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError("The Parquet file is damaged or cut short.") from None
