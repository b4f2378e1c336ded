"""Spreadsheets."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from typing import IO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from seam.tables.grids import HEADER_WITHIN, Cells, find_header, no_header, rows_below
from seam.tables.rows import BadRow, Columns, Row, UnreadableFile

# A workbook is read into memory, with every cell up to its last one.
MAX_BYTES = 1 << 30
MAX_CELLS = 30_000_000

_FILLED_CELL = re.compile(rb'<(?:\w{1,9}:)?c [^<>]{0,80}?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]{0,80}>')


def read(file: IO[bytes], columns: Columns, max_cells: int) -> Iterator[Row | BadRow]:
    """Every visible sheet that holds such a table."""
    sheets = _sheets(file, max_cells)
    grids = [(sheet, f"sheet {sheet.name!r}, row" if len(sheets) > 1 else "row") for sheet in sheets]
    tables = [(grid, header) for grid in grids if (header := find_header(islice(_grid(*grid), HEADER_WITHIN), columns))]
    if not tables:
        first = next(sheets[0].iter_rows()) if sheets else []
        raise no_header(columns, ", ".join(map(str, first)))
    most = max(header.known for _, header in tables)
    for grid, header in tables:
        if header.known * 2 > most:  # a sheet of notes or totals may name a field or two
            yield from rows_below(header, _grid(*grid), columns)


def _sheets(file: IO[bytes], max_cells: int) -> list[CalamineSheet]:
    content = io.BytesIO()
    while chunk := file.read(1 << 20):
        content.write(chunk)
        _require(content.tell(), MAX_BYTES, "bytes")
    try:
        if zipfile.is_zipfile(content):
            _require_bounded(zipfile.ZipFile(content), max_cells)
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        sheets = [
            book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise UnreadableFile(
            "it is not a workbook that can be opened: it may be damaged, have a password, or be a zip to unpack first"
        ) from error
    return [sheet for sheet in sheets if sheet.height]


def _require_bounded(archive: zipfile.ZipFile, max_cells: int) -> None:
    _require(sum(member.file_size for member in archive.infolist()), MAX_BYTES, "bytes once unpacked")
    sheets = (name for name in archive.namelist() if "/worksheets/" in name)
    _require(sum(_area(archive.open(name)) for name in sheets), max_cells, "cells up to its last filled one")


def _area(sheet: IO[bytes]) -> int:
    letters: set[bytes] = set()
    height, xml = 0, b""
    while chunk := sheet.read(1 << 20):
        xml = xml[-200:] + chunk
        for column, row in _FILLED_CELL.findall(xml):
            letters.add(column)
            height = max(height, int(row))
    widths = (sum((letter - 64) * 26**power for power, letter in enumerate(column[::-1])) for column in letters)
    return height * max(widths, default=0)


def _require(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise UnreadableFile(f"the workbook has more than {limit:,} {unit}; save the table as CSV")


def _grid(sheet: CalamineSheet, label: str) -> Iterator[Cells]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        yield Cells(number, f"{label} {number}", cells)
