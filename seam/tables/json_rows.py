"""JSON Lines, and JSON documents of any size."""

import json
import re
from collections.abc import Generator, Iterator
from typing import IO, Any

import msgspec

from seam.tables.delimited import lines_of
from seam.tables.rows import FENCE, MAX_ROW_CHARS, NOT_UTF8, TOO_LONG, BadRow, Columns, Row, UnreadableFile, is_utf8

MAX_DEPTH = 4  # of the objects around the array
MAX_AROUND = 200_000  # values that such an object holds besides its rows

_STRICT = msgspec.json.Decoder()
# Takes what Python's exports hold and msgspec refuses: NaN, half of an emoji, a raw control character.
_LENIENT = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(rf"(?:[\s,:\0]+|(?://|{FENCE}).*)*+")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\\n]+|\\.)*+"?|[\[\]{}]')


def read_lines(text: IO[str], columns: Columns) -> Iterator[Row | BadRow]:
    for number, line in enumerate(lines_of(text), 1):
        if (record := line.strip(" \t\n\0,")) and not record.startswith(("//", FENCE)):
            where = f"line {number}"
            yield BadRow(where, TOO_LONG) if len(line) > MAX_ROW_CHARS else _row(where, _decode(record), columns)


def read_document(text: IO[str], columns: Columns) -> Iterator[Row | BadRow]:
    """An array of objects, an object that holds one, or objects one after another."""
    document = _Document(text)
    try:
        while mark := document.peek():
            where, document.around = document.where, 0
            if mark == "[":
                yield from (_row(where, value, columns) for where, value in document.items())
            elif mark != "{":
                raise _Lost(where, "a JSON array or object should start here" if is_utf8(mark) else NOT_UTF8)
            elif (record := (yield from _rows_within(document, columns, MAX_DEPTH))) is not None:
                yield _row(where, record, columns)
    except _Lost as lost:
        where, cause = lost.args
        if not document.values_read:
            raise UnreadableFile(f"{where}: {cause}") from None
        yield BadRow(where, f"{cause}, so the rest cannot be read", ends_file=True)


class _Fault(str):
    """Stands for a value that could not be read, and says why."""

    __slots__ = ()


class _Lost(Exception):
    """The next value's start cannot be found."""


class _Document:
    """A window on the text that always holds the whole of the next row."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._window = ""
        self._at = 0
        self._line = 1
        self._column = 1
        self.values_read = 0
        self.around = 0

    @property
    def where(self) -> str:
        # In a file of one long line, only the column tells rows apart.
        return f"line {self._line}" + (f", column {self._column}" if self._column > 20 else "")

    def peek(self) -> str:
        """The first character of the next value or bracket, or nothing at the end."""
        while True:
            if len(self._window) - self._at < MAX_ROW_CHARS and (more := self._text.read(MAX_ROW_CHARS * 2)):
                self._window, self._at = self._window[self._at :] + more, 0
            gap = _BETWEEN_VALUES.match(self._window, self._at)
            if not gap or not gap.group():
                return self._window[self._at : self._at + 1]
            self._advance(gap.end())

    def members(self, closer: str) -> Iterator[None]:
        """Stops before each member of the array or object that opens here."""
        self._advance(self._at + 1)
        while (mark := self.peek()) != closer:
            if not mark:
                raise _Lost(self.where, "the file ends before its JSON does")
            yield
        self._advance(self._at + 1)

    def set_aside(self) -> None:
        """Counts a value that is no row, since those are kept until their object ends."""
        self.around += 1
        if self.around > MAX_AROUND:
            raise _Lost(self.where, f"an object has more than {MAX_AROUND:,} values that are not in an array of rows")

    def items(self) -> Iterator[tuple[str, Any]]:
        return ((self.where, self.value()) for _ in self.members("]"))

    def value(self) -> Any:
        try:
            value, end = _LENIENT.raw_decode(self._window, self._at)
        except (ValueError, RecursionError) as error:
            value, end = _fault(error), self._closing_bracket(_fault(error))
        if end - self._at > MAX_ROW_CHARS:
            value = _Fault(TOO_LONG)
        elif not is_utf8(self._window[self._at : end]):
            value = _Fault(NOT_UTF8)
        self._advance(end)
        self.values_read += 1
        return value

    def _closing_bracket(self, cause: str) -> int:
        if not self._window.startswith(("[", "{"), self._at):
            raise _Lost(self.where, cause)
        depth = 0
        for token in _STRING_OR_BRACKET.finditer(self._window, self._at):
            depth += (token.group() in "[{") - (token.group() in "]}")
            if not depth:
                return token.end()
        raise _Lost(self.where, TOO_LONG if self._text.read(1) else cause)

    def _advance(self, to: int) -> None:
        breaks = self._window.count("\n", self._at, to)
        self._column = to - self._window.rfind("\n", self._at, to) if breaks else self._column + to - self._at
        self._line += breaks
        self._at = to


def _rows_within(document: _Document, columns: Columns, depth: int) -> Generator[Row | BadRow, None, Any]:
    """Yields the rows that an object holds. If it holds none, returns the object, which may be a row itself."""
    record: dict[str, Any] = {}
    holds_rows = False
    for _ in document.members("}"):
        document.set_aside()
        key, mark = str(document.value()), document.peek()
        if mark == "[":
            record[key] = yield from _rows_among(document, columns)
        elif mark == "{" and depth:
            record[key] = yield from _rows_within(document, columns, depth - 1)
        else:
            record[key] = document.value()
        holds_rows |= mark in "[{" and record[key] is None
    return None if holds_rows else next((value for value in record.values() if isinstance(value, _Fault)), record)


def _rows_among(document: _Document, columns: Columns) -> Generator[Row | BadRow, None, Any]:
    """Yields an array's rows. If it is an array of something else, such as tags, returns its first values."""
    held: list[tuple[str, Any]] = []
    items = document.items()
    for where, value in items:
        if isinstance(value, dict) and columns.required in columns.fields_in(value):
            yield from (_row(*item, columns) for item in (*held, (where, value)))
            yield from (_row(*item, columns) for item in items)
            return None
        document.set_aside()
        if len(held) < 1000:
            held.append((where, value))
    return [value for _, value in held]


def _decode(line: str) -> Any:
    try:
        return _STRICT.decode(line)
    except UnicodeError:
        return _Fault(NOT_UTF8)
    except msgspec.DecodeError, RecursionError:
        try:
            return _LENIENT.decode(line)
        except (ValueError, RecursionError) as error:
            return _fault(error)


def _fault(error: Exception) -> _Fault:
    detail = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too deep or too large"
    return _Fault(f"it is not valid JSON ({detail[0].lower()}{detail[1:]})")


def _row(where: str, value: Any, columns: Columns) -> Row | BadRow:
    if isinstance(value, dict):
        return Row(where, columns.pick_from(value))
    return BadRow(where, str(value) if isinstance(value, _Fault) else "it is not a JSON object")
