"""A program that writes out a workbook's rows, within limits of memory and time.

A few bytes of a workbook can stand for gigabytes of cells, and the parser ends its process when memory runs out.
"""

import json
import pickle
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

from seam.machine import confine

BOOK = "workbook"

_BASE_MEMORY = 256 << 20
_MEMORY_A_CELL = 40
_MEMORY_A_BYTE = 5
_BASE_SECONDS = 20
_UNITS_A_SECOND = 500_000  # cells or bytes, on a very slow machine


class Sheet(NamedTuple):
    name: str
    file: str  # pickles of each filled row's number and cells


class _TooLarge(Exception):
    """Names the limit."""


def _unpack(folder: Path, max_bytes: int, max_cells: int) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    path = folder / BOOK
    size = path.stat().st_size
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            size = max(size, sum(member.file_size for member in archive.infolist()))
            if "content.xml" in archive.namelist():  # the parser names a fault only in a format that it is told
                path = path.rename(path.with_suffix(".ods"))
    if size > max_bytes:
        raise _TooLarge(f"{max_bytes:,} bytes once unpacked")
    confine(
        memory=_BASE_MEMORY + _MEMORY_A_CELL * max_cells + _MEMORY_A_BYTE * size,
        seconds=_BASE_SECONDS + (max_cells + size) // _UNITS_A_SECOND,
    )
    book = CalamineWorkbook.from_path(path)
    sheets: list[Sheet] = []
    area = 0
    for tab in book.sheets_metadata:
        if tab.typ != SheetTypeEnum.WorkSheet or tab.visible != SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(tab.name, load_merged_cells=False)
        if not sheet.end:
            continue
        area += (sheet.end[0] + 1) * (sheet.end[1] + 1)
        if area > max_cells:
            raise _TooLarge(f"{max_cells:,} cells up to its last filled one")
        sheets.append(Sheet(tab.name, str(len(sheets))))
        with (folder / sheets[-1].file).open("wb") as rows:
            for number, cells in enumerate(sheet.iter_rows(), 1):
                if cells.count("") < len(cells):
                    pickle.dump((number, cells), rows)
    return sheets


if __name__ == "__main__":
    try:
        json.dump({"sheets": _unpack(Path(sys.argv[1]), *map(int, sys.argv[2:]))}, sys.stdout)
    except _TooLarge as limit:
        json.dump({"limit": str(limit)}, sys.stdout)
