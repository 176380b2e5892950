"""Parquet, with the `parquet` extra."""

from collections.abc import Iterator
from typing import Any

from polywer.readers.formats.columns import Record
from polywer.readers.formats.records import Records
from polywer.readers.options import PairSide, ReadOptions
from polywer.readers.source import Source


def read_parquet(source: Source, options: ReadOptions, side: PairSide | None) -> Records:
    try:
        import pyarrow.parquet
    except ImportError as error:
        raise source.error(None, "reading Parquet needs an extra: pip install 'polywer[parquet]'") from error
    records = _header_then_records(source, pyarrow)
    return Records(source, list(next(records)), enumerate(records, 1), counts="row")


def _header_then_records(source: Source, pyarrow: Any) -> Iterator[Record]:
    with source.binary() as stream:
        try:
            file = pyarrow.parquet.ParquetFile(stream)
            yield dict.fromkeys(file.schema_arrow.names)
            # Data sets carry their audio along, as `audio.bytes` or as a list of samples.
            wanted = [column.path for column in file.schema if not _is_audio(column)]
            for batch in file.iter_batches(batch_size=4096, columns=wanted):
                yield from batch.to_pylist()
        except (pyarrow.ArrowException, OSError) as error:
            raise source.error(None, f"not a readable Parquet file ({error}). Write it again.") from error


def _is_audio(column: Any) -> bool:
    is_samples = column.max_repetition_level > 0 and column.physical_type != "BYTE_ARRAY"
    return bool(is_samples or (column.physical_type == "BYTE_ARRAY" and column.logical_type.type == "NONE"))
