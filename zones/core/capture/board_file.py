"""Adding the boards that a table lists."""

import re
from dataclasses import dataclass, field
from typing import IO

from seam.tables import BadRow, Columns, Row, read_table, to_text
from seam.text import printable
from zones.core.capture.boards import Wanted, add_boards
from zones.core.capture.connectors import UnknownBoard

MAX_ROWS = 50_000
MAX_TAG = 50
MAX_TAGS = 20

# Discovery reads the same tables.
SYNONYMS = {
    "company": ("company name", "employer", "employer name", "organization", "organisation", "name", "companies"),
    "url": (
        "board url",
        "board",
        "careers url",
        "career url",
        "careers page",
        "careers",
        "jobs url",
        "link",
        "address",
    ),
    "tags": ("tag",),
    "industry": ("sector",),
    "country": (),
}
_COLUMNS = Columns(SYNONYMS, required="url")


@dataclass
class Imported:
    new: int = 0
    known: int = 0
    refused: list[BadRow] = field(default_factory=list)


def import_boards(file: IO[bytes], name: str) -> Imported:
    rows = read_table(file, name, _COLUMNS, max_rows=MAX_ROWS)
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


def texts_of(row: Row) -> dict[str, str]:
    return {name: printable(to_text(value)) for name, value in row.values.items()}


def tags_of(cells: dict[str, str]) -> tuple[str, ...]:
    """Spelled as the directory's are, such as "united-kingdom"."""
    stated = re.split(r"[,;|]", ",".join(cells.get(name, "") for name in ("tags", "industry", "country")))
    tags = ("-".join(re.findall(r"\w+", tag.lower()))[:MAX_TAG] for tag in stated)
    return tuple(dict.fromkeys(filter(None, tags)))[:MAX_TAGS]


def _wanted(row: Row) -> Wanted:
    cells = texts_of(row)
    return Wanted(cells.get("url", ""), cells.get("company", ""), tags_of(cells))
