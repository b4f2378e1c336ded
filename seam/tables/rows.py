"""What every format is read into."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

MAX_ROW_CHARS = 2_000_000
TOO_LONG = f"it is longer than the limit of {MAX_ROW_CHARS:,} characters"
FENCE = "```"  # around a table or JSON copied from a chat
NOT_UTF8 = "it is not UTF-8 text; save the file as UTF-8 (in Excel, CSV UTF-8 or xlsx)"

_BLANKS = frozenset(
    ("", "-", "nan", "nat", "null", "none", "n/a", "<na>", "#n/a", "#div/0!", "#name?", "#num!", "#ref!", "#value!")
)
_NOT_PART_OF_A_NAME = re.compile(r"[\W_]+")
_REMARK = re.compile(r"\([^()]*\)\s*$")


class UnreadableFile(Exception):
    """No row can be read. The message names the cause."""


class TooLarge(UnreadableFile):
    """It is the table that was wanted, but past a limit."""


class Row(NamedTuple):
    where: str  # such as "line 7"
    values: dict[str, Any]  # by field; blank ones are left out


class BadRow(NamedTuple):
    where: str
    cause: str
    ends_file: bool = False  # what follows could not be read

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class Columns:
    """The fields that a reader wants, each with the other names that its column goes by, best first."""

    def __init__(self, synonyms: Mapping[str, Sequence[str]], *, required: str) -> None:
        self.required = required
        self._ranked = {
            _plain(name): (rank, field)
            for field, names in synonyms.items()
            for rank, name in enumerate((field, *names))
        }
        self.locate = lru_cache(maxsize=256)(self._locate)

    def _locate(self, names: tuple[str, ...]) -> list[tuple[int, str]]:
        """The position and field of each known name, the better names first."""
        found = (self._ranked.get(_plain(name)) or self._ranked.get(_plain(_REMARK.sub("", name))) for name in names)
        ranked = sorted((known, position) for position, known in enumerate(found) if known)
        return [(position, field) for (_, field), position in ranked]

    def fields_in(self, names: Iterable[object]) -> set[str]:
        """Not cached, since any row may be tried as the header, and a row may be private."""
        return {field for _, field in self._locate(tuple({str(name)[:100] for name in names}))}

    def pick(self, names: tuple[str, ...], cells: Sequence[Any]) -> dict[str, Any]:
        """Each field's value, from the best of its columns that has one."""
        values: dict[str, Any] = {}
        for position, field in self.locate(names):
            if field not in values and position < len(cells) and not is_blank(cells[position]):
                values[field] = cells[position]
        return values

    def pick_from(self, record: Mapping[str, Any]) -> dict[str, Any]:
        return self.pick(tuple(record), tuple(record.values()))


def is_blank(value: object) -> bool:
    """Empty, or one of the ways in which exports write a missing value."""
    if isinstance(value, str):
        return value.isspace() or (len(value) < 12 and value.strip().lower() in _BLANKS)
    return value is None or value == [] or (isinstance(value, float) and math.isnan(value))


def to_text(value: object) -> str:
    """A cell as its owner sees it: a spreadsheet's 1001.0 is 1001."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return unicodedata.normalize("NFC", str(value)).strip()


def is_utf8(text: str) -> bool:
    """Whether text that was read with `surrogateescape` came from valid bytes."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _plain(name: str) -> str:
    return _NOT_PART_OF_A_NAME.sub("", unicodedata.normalize("NFKD", name).casefold())
