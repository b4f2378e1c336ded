"""A file of ads. Imports no models."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import IO

from seam.tables import BadRow, Notation, Row, UnreadableFile, read_rows
from zones.core.capture.files import COLUMNS, AdRow
from zones.core.reading.types import RawAd

MAX_TITLE = 1_000

_CURES = {"dates": "--dates day-first or --dates month-first", "decimal": "--decimal comma or --decimal point"}


class AdFile:
    """Read twice. The first pass, here, settles what only the whole file can tell, before anything is stored."""

    def __init__(self, file: IO[bytes], name: str, notation: Notation, on_bad_row: Callable[[BadRow], None]) -> None:
        self._file = file
        self._name = name
        self._notation = notation
        self.total = 0
        self.bad_rows = 0
        self.is_whole = True
        self.undated = 0  # ads with a date that cannot be read
        self.first_undated = ""
        self.locations: Counter[str] = Counter()
        self._survey(on_bad_row)

    def __iter__(self) -> Iterator[RawAd]:
        return (row.ad() for _, row in self._rows() if isinstance(row, AdRow))

    def _rows(self) -> Iterator[tuple[str, AdRow | BadRow]]:
        for row in read_rows(self._file, self._name, COLUMNS):
            yield row.where, self._checked(row) if isinstance(row, Row) else row

    def _checked(self, row: Row) -> AdRow | BadRow:
        ad_row = AdRow(row.values, self._notation)
        title = ad_row.name("title")
        if not title:
            return BadRow(row.where, "it has no title")
        if len(title) > MAX_TITLE:
            return BadRow(row.where, f"its title is longer than {MAX_TITLE:,} characters")
        return ad_row

    def _survey(self, on_bad_row: Callable[[BadRow], None]) -> None:
        in_doubt = False
        for where, row in self._rows():
            if isinstance(row, BadRow):
                self.bad_rows += 1
                self.is_whole &= not row.ends_file
                on_bad_row(row)
                continue
            self.total += 1
            self.locations.update(filter(None, row.locations()[:1]))
            if text := row.unreadable_date():
                self.undated += 1
                self.first_undated = self.first_undated or f"{where}: {text[:50]!r}"
            row.show_notation()
            in_doubt = in_doubt or row.doubt() is not None
        if not self.total:
            raise UnreadableFile("it holds no ad that can be read")
        if in_doubt or self._notation.is_mixed:
            self._refuse_what_stays_in_doubt()

    def _refuse_what_stays_in_doubt(self) -> None:
        for where, row in self._rows():
            if isinstance(row, AdRow) and (doubt := row.doubt()):
                raise UnreadableFile(f"{where}: {doubt}. Say which with {_CURES[doubt.setting]}")
