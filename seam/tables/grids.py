"""From a grid of cells to rows: finding the header, and leaving out what is not data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from seam.tables.rows import FENCE, BadRow, Columns, Row, UnreadableFile, is_blank, to_text

HEADER_WITHIN = 50  # rows
MAX_COLUMNS = 16_384  # as in Excel
MAX_SKIPPED = 1 << 20  # rows, beyond two for each one read: a spreadsheet may export its whole empty height

_TOTAL = re.compile(r"(grand |sub)?totals?:?|sum:?", re.IGNORECASE)
_FIGURE = re.compile(r"[\W\d]*")


class Cells(NamedTuple):
    number: int  # of the line or row
    where: str
    cells: Sequence[Any]


class Header(NamedTuple):
    known: int  # how many fields it names
    number: int
    names: tuple[str, ...]


def find_header(top: Iterable[Cells | BadRow], columns: Columns) -> Header | None:
    """The row that names most fields: titles and export details may stand above it."""
    headers = [
        Header(len(fields), row.number, tuple(map(to_text, row.cells)))
        for row in top
        if isinstance(row, Cells) and columns.required in (fields := columns.fields_in(row.cells[:MAX_COLUMNS]))
    ]
    header = max(headers, key=lambda header: header.known, default=None)
    if header and len(header.names) > MAX_COLUMNS:
        raise UnreadableFile(f"it has more than the limit of {MAX_COLUMNS:,} columns")
    return header


class NoHeader(UnreadableFile):
    """It may be a sound table of another kind."""

    def __init__(self, columns: Columns, first_row: str) -> None:
        super().__init__(
            f"no column is named {columns.required!r}, or anything like it, in the first {HEADER_WITHIN} rows "
            f"(the file starts with {first_row[:100]!r})"
        )


def rows_below(header: Header, grid: Iterable[Cells | BadRow], columns: Columns) -> Iterator[Row | BadRow]:
    may_skip = MAX_SKIPPED
    for row in grid:
        if isinstance(row, BadRow):
            yield row
        elif row.number > header.number and _is_data(row.cells, header):
            may_skip += 2
            yield _misfit(row, header) or Row(row.where, columns.pick(header.names, row.cells))
        elif (may_skip := may_skip - 1) < 0:
            yield BadRow(
                row.where, f"more than {MAX_SKIPPED:,} rows are empty, so the rest is not read", ends_file=True
            )
            return


def _is_data(cells: Sequence[Any], header: Header) -> bool:
    first = next((to_text(cell) for cell in cells if cell != "" and not is_blank(cell)), None)
    if first is None or (first == FENCE and len(cells) == 1):
        return False
    if _TOTAL.fullmatch(first):
        return sum(not _FIGURE.fullmatch(to_text(cell)) for cell in cells) > 1
    # Joined exports repeat their header.
    return first not in header.names or tuple(map(to_text, cells)) != header.names


def _misfit(row: Cells, header: Header) -> BadRow | None:
    width = len(header.names)
    if not all(map(is_blank, row.cells[width:])):
        hint = "put quotes around a value that holds the separator"
        return BadRow(row.where, f"it has {len(row.cells):,} values for {width} columns; {hint}")
    if len(row.cells) == 1 and width > 2:
        return BadRow(row.where, f"it has 1 value for {width} columns")
    return None
