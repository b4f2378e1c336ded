"""CSV, with any usual separator."""

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import IO, Self

from seam.tables.grids import HEADER_WITHIN, Cells, NoHeader, find_header, rows_below
from seam.tables.rows import MAX_ROW_CHARS, NOT_UTF8, TOO_LONG, BadRow, Columns, Row, UnreadableFile, is_utf8

SEPARATORS = ",;\t|"
MAX_LINE_CHARS = 50 * MAX_ROW_CHARS  # past this, its end is not looked for


def read(text: IO[str], columns: Columns) -> Iterator[Row | BadRow]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARS))
    # The right separator is the one under which the header names most fields.
    headers = {
        separator: header
        for separator in SEPARATORS
        if (header := find_header(islice(_grid(text, separator), HEADER_WITHIN), columns))
    }
    if not headers:
        text.seek(0)
        first = text.readline(200).strip()
        raise NoHeader(columns, first) if is_utf8(first) else UnreadableFile(NOT_UTF8)
    separator = max(headers, key=lambda separator: headers[separator].known)
    header = headers[separator]
    return rows_below(header, _grid(text, separator, after=header.number, width=len(header.names)), columns)


def lines_of(text: IO[str]) -> Iterator[str]:
    """Each line from the start; of one that is over the limit, only enough to show that it is."""
    text.seek(0)
    while line := text.readline(MAX_ROW_CHARS + 1):
        rest, length = line, len(line)
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_ROW_CHARS)
            if (length := length + len(rest)) > MAX_LINE_CHARS:
                raise UnreadableFile(f"it has a line of more than {MAX_LINE_CHARS:,} characters")
        yield line


class _Lines:
    """Feeds the CSV parser, and can take back the lines that a stray quote swallowed."""

    def __init__(self, text: IO[str], after: int) -> None:
        self._fresh = islice(lines_of(text), after, None)
        self._again: deque[str] = deque()
        self._size = 0
        self.taken: list[str] = []
        self.number = after

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self._again.popleft() if self._again else next(self._fresh)
        self.number += 1
        self.taken.append(line)
        self._size += len(line)
        if self._size > MAX_ROW_CHARS:
            raise csv.Error
        return line

    def start_row(self) -> bool:
        """Returns whether the row starts on a line that was taken back."""
        self.taken, self._size = [], 0
        return bool(self._again)

    def fault(self) -> str:
        return TOO_LONG if self._size > MAX_ROW_CHARS else 'a quote is not closed, or is not doubled ("") in a value'

    def take_back(self) -> None:
        self._again.extend(self.taken[1:])
        self.number -= len(self._again)


def _grid(text: IO[str], separator: str, *, after: int = 0, width: int = 0) -> Iterator[Cells | BadRow]:
    lines = _Lines(text, after)
    parser = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    in_broken_row = False
    while True:
        second_try, number = lines.start_row(), lines.number + 1
        where = f"line {number}"
        try:
            cells = next(parser, None)
        except csv.Error:
            in_broken_row = True
            if not second_try:  # no line is read a third time, so the time stays linear
                lines.take_back()
            yield BadRow(where if lines.number == number else f"lines {number} to {lines.number}", lines.fault())
            continue
        if cells is None:
            return
        if not all(map(is_utf8, lines.taken)):
            yield BadRow(where, NOT_UTF8)
        elif not second_try or len(cells) == width:
            in_broken_row = False
            yield Cells(number, where, cells)
        elif any(cells) and not in_broken_row:  # until a whole row follows it, lines are the broken row's text
            yield BadRow(where, f"its values do not fit the {width} columns, and a quote above it is not closed")
