"""Spreadsheets."""

import json
import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from seam.tables import unpacking
from seam.tables.grids import HEADER_WITHIN, Cells, NoHeader, find_header, rows_below
from seam.tables.rows import MAX_ROW_CHARS, TOO_LONG, BadRow, Columns, Row, UnreadableFile
from seam.tables.unpacking import Sheet

# A sheet is read into memory, with every cell up to its last one.
MAX_BYTES = 1 << 30
MAX_CELLS = 30_000_000

_OUT_OF_ROOM = re.compile(rb"MemoryError|allocat|limit exceeded|too large", re.IGNORECASE)


def read(file: IO[bytes], columns: Columns, max_cells: int) -> Iterator[Row | BadRow]:
    """Every visible sheet that holds such a table."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        _copy(file, folder / unpacking.BOOK)
        sheets = _sheets(folder, max_cells)
        grids = [(folder / sheet.file, f"sheet {sheet.name!r}, row" if len(sheets) > 1 else "row") for sheet in sheets]
        tables = [(grid, head) for grid in grids if (head := find_header(islice(_grid(*grid), HEADER_WITHIN), columns))]
        if not tables:
            first = next((row.cells for grid in grids for row in _grid(*grid) if isinstance(row, Cells)), [])
            raise NoHeader(columns, ", ".join(map(str, first)))
        most = max(header.known for _, header in tables)
        for grid, header in tables:
            if header.known * 2 > most:  # a sheet of notes or totals may name a field or two
                yield from rows_below(header, _grid(*grid), columns)


def _copy(file: IO[bytes], path: Path) -> None:
    with path.open("wb") as copy:
        while chunk := file.read(1 << 20):
            copy.write(chunk)
            if copy.tell() > MAX_BYTES:
                raise _too_large(f"{MAX_BYTES:,} bytes")


def _sheets(folder: Path, max_cells: int) -> list[Sheet]:
    command = [sys.executable, "-P", unpacking.__file__, str(folder), str(MAX_BYTES), str(max_cells)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode < 0 or (done.returncode and _OUT_OF_ROOM.search(done.stderr.rstrip().rpartition(b"\n")[2])):
        raise _too_large(f"{max_cells:,} cells, or more in them than fits in memory")
    if done.returncode:
        raise UnreadableFile(
            "it is not a workbook that can be opened: it may be damaged, have a password, or be a zip to unpack first"
        )
    found = json.loads(done.stdout)
    if "limit" in found:
        raise _too_large(found["limit"])
    return [Sheet(*sheet) for sheet in found["sheets"]]


def _too_large(limit: str) -> UnreadableFile:
    return UnreadableFile(f"the workbook has more than {limit}; save the table as CSV")


def _grid(path: Path, label: str) -> Iterator[Cells | BadRow]:
    with path.open("rb") as rows:
        while rows.peek(1):
            number, cells = pickle.load(rows)
            where, length = f"{label} {number}", sum(len(cell) for cell in cells if isinstance(cell, str))
            yield BadRow(where, TOO_LONG) if length > MAX_ROW_CHARS else Cells(number, where, cells)
