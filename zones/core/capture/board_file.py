"""Adding the boards that a table lists."""

import re
from dataclasses import dataclass, field
from itertools import islice
from typing import IO

from seam.tables import BadRow, Columns, Row, UnreadableFile, read_rows
from seam.tables.rows import to_text
from zones.core.capture.boards import Wanted, add_boards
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
    good = [row for row in rows if isinstance(row, Row)]
    outcomes = iter(add_boards([_wanted(row) for row in good]))
    imported = Imported()
    for row in rows:
        match row if isinstance(row, BadRow) else next(outcomes):
            case BadRow() as bad:
                imported.refused.append(bad)
            case UnknownBoard() as refusal:
                imported.refused.append(BadRow(row.where, str(refusal)))
            case _, new:
                imported.new += new
                imported.known += not new
    return imported


def _wanted(row: Row) -> Wanted:
    cells = {name: storable(to_text(value)) for name, value in row.values.items()}
    tags = (tag.strip().lower()[:MAX_TAG] for name in _TAGGING for tag in re.split("[,;|]", cells.get(name, "")))
    return Wanted(cells.get("url", ""), cells.get("company", ""), set(tags) - {""})
