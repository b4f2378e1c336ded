"""Adding the boards that a table lists."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from seam.tables import BadRow, Columns, Row, UnreadableFile, read_rows
from seam.tables.rows import to_text
from zones.core.capture.boards import add_board
from zones.core.capture.connectors import UnknownBoard
from zones.core.capture.intake import storable

MAX_ROWS = 50_000
MAX_TAG = 100

_TAGGING = ("tags", "industry", "country")
_COLUMNS = Columns(
    {"url": ("address", "board", "board_url", "careers_url", "link"), "company": ("employer", "name")}
    | dict.fromkeys(_TAGGING, ()),
    required="url",
)


@dataclass
class Imported:
    new: int = 0
    known: int = 0
    refused: list[BadRow] = field(default_factory=list)


def import_boards(file: IO[bytes], name: str) -> Imported:
    rows = list(islice(read_rows(file, name, _COLUMNS), MAX_ROWS + 1))
    if len(rows) > MAX_ROWS:
        raise UnreadableFile(f"it has more than {MAX_ROWS:,} rows")
    imported = Imported()
    for row in rows:
        try:
            if isinstance(row, BadRow):
                imported.refused.append(row)
            elif _add(row):
                imported.new += 1
            else:
                imported.known += 1
        except UnknownBoard as error:
            imported.refused.append(BadRow(row.where, str(error)))
    return imported


def _add(row: Row) -> bool:
    cells = {name: storable(to_text(value)) for name, value in row.values.items()}
    tags = (tag.strip().lower()[:MAX_TAG] for name in _TAGGING for tag in re.split("[,;|]", cells.get(name, "")))
    return add_board(cells.get("url", ""), company=cells.get("company", ""), tags=filter(None, tags))[1]
