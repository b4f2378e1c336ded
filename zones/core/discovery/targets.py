"""What to look for, as people type it or list it in a file."""

import csv
import html
import re
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from typing import IO, NamedTuple

from seam.addresses import without_tracking
from seam.names import MAX_NAME, name_key
from seam.tables import BadRow, Columns, Row, TooLarge, UnreadableFile, read_table
from seam.text import printable
from zones.core.capture.board_file import SYNONYMS, tags_of, texts_of
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, known_board, locate, split
from zones.core.discovery.names import tidy

MAX_ROWS = 100_000

_ADDRESS = re.compile(r"https?://\S.*|[\w.-]+\.[^\W\d_]{2,}([/?#:].*)?", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"://|@\w+\.")
_DEBRIS = re.compile(r"</?[a-z]{1,10}>")  # that exports leave in a name
_SYNONYMS = SYNONYMS | {
    "url": (*SYNONYMS["url"], "domain", "company domain", "website", "company website", "site", "homepage"),
    "platform": ("ats",),
    "token": ("slug", "board token"),
}


class BadTarget(ValueError):
    """Neither an employer's name nor a web address."""


class Target(NamedTuple):
    name: str = ""
    address: str = ""
    tags: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """Equal for two ways of asking for the same thing."""
        if board := known_board(self.address):
            return sha256(f"{board[0].platform}/{board[1].lower()}".encode()).hexdigest()
        url = split(self.address)
        site = (url.hostname or "").removeprefix("www.") + url.path.rstrip("/")
        return sha256(f"{name_key(self.name)}|{site}".encode()).hexdigest()


def typed(text: str) -> Target:
    text = text.strip()
    return Target(address=_address(text)) if _ADDRESS.fullmatch(text) else Target(name=_name(text))


def in_file(file: IO[bytes], name: str) -> tuple[list[Target], list[BadRow]]:
    """Raises `UnreadableFile` if no row can be read."""
    targets, refused = [], []
    for row in _rows(file, name):
        try:
            refused.append(row) if isinstance(row, BadRow) else targets.append(_from_row(row))
        except BadTarget as error:
            refused.append(BadRow(row.where, str(error)))
    return targets, refused


def _rows(file: IO[bytes], name: str) -> Sequence[Row | BadRow]:
    refusals = []
    for required in ("company", "url", "token"):
        try:
            return read_table(file, name, Columns(_SYNONYMS, required=required), max_rows=MAX_ROWS)
        except TooLarge:
            raise
        except UnreadableFile as error:
            refusals.append(error)
    if not (lines := _plain_list(file, name)):
        raise refusals[0]
    if len(lines) > MAX_ROWS:
        raise TooLarge(f"it has more than the limit of {MAX_ROWS:,} rows")
    return lines


def _plain_list(file: IO[bytes], name: str) -> list[Row]:
    """One employer a line, with no header."""
    file.seek(0)
    with suppress(UnicodeDecodeError, csv.Error):
        lines = file.read(MAX_ROWS * MAX_NAME).decode("utf-8-sig").splitlines()
        cells = [[line] for line in lines] if name.lower().endswith(".txt") else list(csv.reader(lines))
        rows = [(number, row) for number, row in enumerate(cells, 1) if "".join(row).strip()]
        is_header = len(rows) == 1 and Columns(_SYNONYMS, required="company").fields_in(rows[0][1])
        if not is_header and all(len(row) == 1 and not re.search(r"[\t;|{]", row[0]) for _, row in rows):
            return [Row(f"line {number}", {"company": row[0]}) for number, row in rows]
    return []


def _from_row(row: Row) -> Target:
    cells = texts_of(row)
    tags = tags_of(cells)
    name, address = cells.get("company", ""), cells.get("url", "")
    if not known_board(address):
        address = _board_url(cells.get("platform", ""), cells.get("token", "")) or address
    if not address:
        return typed(name)._replace(tags=tags)
    return Target(_name(name) if name_key(name) else "", _address(address), tags)


def _board_url(platform: str, token: str) -> str:
    if not (token and (connector := CONNECTORS.get(platform.lower()))):
        return ""
    with suppress(ValueError, IndexError, UnknownBoard):
        if locate(url := connector.board_url(token))[0] is connector:
            return url
    return ""


def _name(text: str) -> str:
    text = " ".join(_DEBRIS.sub("", printable(html.unescape(text))).split())
    if len(text) > MAX_NAME:
        raise BadTarget(f"A name can have at most {MAX_NAME} characters.")
    if _NOT_A_NAME.search(text) or not name_key(text):
        raise BadTarget(f"{text!r} is neither an employer's name nor a web address.")
    return tidy(text)


def _address(text: str) -> str:
    url = split(text)
    if not (text.isprintable() and CONNECTORS["site"].token_in(url)):
        raise BadTarget(f"{text[:200]!r} is not the address of a public web site.")
    return without_tracking(url._replace(scheme="https", netloc=url.hostname or "", fragment="").geturl())
