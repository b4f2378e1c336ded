import gzip
import io
import re
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, cast

from seam.tables import delimited, json_rows, workbooks
from seam.tables.rows import MAX_ROW_CHARS, BadRow, Columns, Row, TooLarge, UnreadableFile

MAX_TABLE_CHARS = 50_000_000

_WHOLE_OBJECT = re.compile(r"\{.*\}\s*$")
_GZIP = b"\x1f\x8b"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_rows(
    file: IO[bytes], name: str, columns: Columns, *, max_cells: int = workbooks.MAX_CELLS
) -> Iterator[Row | BadRow]:
    """Read a seekable file from its start, a row at a time. It stays open, so it can be read again.

    A workbook is held whole, so give `max_cells` for a file that anyone may upload.
    """
    last = None
    try:
        for last in _rows(file, PurePath(name.lower().removesuffix(".gz")).suffix, columns, max_cells):
            yield last
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        cause = "the gzip data is cut off or damaged"
        if last is None:
            raise UnreadableFile(cause) from error
        yield BadRow(f"after {last.where}", f"{cause}, so the rest cannot be read", ends_file=True)


def read_table(
    file: IO[bytes], name: str, columns: Columns, *, max_rows: int, max_cells: int = workbooks.MAX_CELLS
) -> list[Row | BadRow]:
    """Every row at once. A small file can repeat a long text many times, so what is held is bounded too."""
    rows: list[Row | BadRow] = []
    held = 0
    for row in read_rows(file, name, columns, max_cells=max_cells):
        rows.append(row)
        held += sum(len(str(value)) for value in row.values.values()) if isinstance(row, Row) else 0
        if len(rows) > max_rows:
            raise TooLarge(f"it has more than the limit of {max_rows:,} rows")
        if held > MAX_TABLE_CHARS:
            raise TooLarge(f"its rows hold more than the limit of {MAX_TABLE_CHARS:,} characters")
    return rows


def _rows(file: IO[bytes], suffix: str, columns: Columns, max_cells: int) -> Iterator[Row | BadRow]:
    if _starts_with(file, _GZIP):
        file = cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb"))
    if _starts_with(file, *_WORKBOOKS):
        yield from workbooks.read(file, columns, max_cells)
        return
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="surrogateescape")
    try:
        yield from _text_rows(text, suffix, columns)
    finally:
        if not file.closed:
            text.detach()


def _text_rows(text: IO[str], suffix: str, columns: Columns) -> Iterator[Row | BadRow]:
    start = text.read(4096).lstrip()
    text.seek(0)
    if not start:
        raise UnreadableFile("the file is empty")
    if suffix in (".csv", ".tsv") or (start[0] not in "[{" and suffix not in (".json", ".jsonl", ".ndjson")):
        return delimited.read(text, columns)
    object_a_line = all(_WHOLE_OBJECT.match(text.readline(MAX_ROW_CHARS)) for _ in range(2))
    text.seek(0)
    if object_a_line or (suffix in (".jsonl", ".ndjson") and not start.startswith(("[", "{\n"))):
        return json_rows.read_lines(text, columns)
    return json_rows.read_document(text, columns)


def _starts_with(file: IO[bytes], *marks: bytes) -> bool:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start.startswith(marks)
