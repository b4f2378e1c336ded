"""From the rows of a spreadsheet to entries, and back."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import IO, Any, get_args

from defusedcsv import csv

from seam import dates
from seam.messages.base import Invalid, content_id
from seam.tables import BadRow, Columns, DateOrder, Notation, Row, UnreadableFile, is_blank, read_table, to_text
from seam.text import printable
from zones.careervector.tracker import likeness
from zones.careervector.tracker.checks import as_address, check_room
from zones.careervector.tracker.stages import ENDS, LABELS, in_order, new_step, status_of
from zones.careervector.tracker.types import MAX_JOBS, MAX_REMINDERS, MAX_STEPS, Entry, NewReminder, Stage, Status, Step
from zones.careervector.tracker.vocabulary import HEADERS, NO, YES, status_named

MAX_BYTES = 20 << 20
MAX_UNPACKED_BYTES = 100 << 20
MAX_CELLS = 2_000_000
STAGES: tuple[Stage, ...] = get_args(Stage)

_DATED = ("saved", "date", "status_date", "follow_up", *STAGES)
_FORMULA = re.compile(r"'*[@+\-=|%]")
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?\s*+(?:\[\s*+)*+\{")
_UNNAMED = re.compile(r"|#|no\.?|nr\.?|index|unnamed: \d+", re.IGNORECASE)
_REMINDER = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(\d\d:\d\d))? (\[done\] )?(.*)")


class _Columns(Columns):
    def pick(self, names: tuple[str, ...], cells: Sequence[Any]) -> dict[str, Any]:
        """Also the cells that no field takes, such as a contact, which go into the notes."""
        taken: dict[str, int] = {}
        filled = {place for place, cell in enumerate(cells[: len(names)]) if not is_blank(cell)}
        for place, field in self.locate(names):
            if place in filled:
                taken.setdefault(field, place)
        rest = sorted(filled.difference(taken.values()))
        others = [f"{names[place]}: {to_text(cells[place])}" for place in rest if not _UNNAMED.fullmatch(names[place])]
        return {field: cells[place] for field, place in taken.items()} | {"others": "\n".join(others)}


COLUMNS = _Columns(HEADERS, required="title")


def write_csv(entries: Iterable[Entry]) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # or Excel reads UTF-8 as a legacy code page
    writer = csv.writer(text)
    before, after = ["Title", "Company", "Status", "Location", "Pay", "URL", "Saved"], ["Notes", "Résumé", "Reminders"]
    writer.writerow([*before, *map(LABELS.get, STAGES), *after, "Description", "JobCache role", "Tracker id"])
    writer.writerows(map(_escaped, _cells(entry)) for entry in entries)
    return text.getvalue()


def _cells(entry: Entry) -> Iterator[str]:
    yield from (entry.title, entry.company, LABELS[status_of(entry.steps)], entry.location, entry.pay, entry.url)
    yield str(entry.saved_on)
    for stage in STAGES:
        yield "; ".join(str(step.on or "yes") for step in entry.steps if step.stage == stage)
    yield from (entry.notes, entry.resume, "\n".join(map(_reminder_line, entry.reminders)), entry.description)
    # The letter keeps a spreadsheet from taking an id for a number.
    yield from (f"r{entry.role_id}" if entry.role_id else "", entry.id)


def _reminder_line(reminder: NewReminder) -> str:
    clock = f"T{reminder.time:%H:%M}" if reminder.time else ""
    return f"{reminder.on}{clock} {'[done] ' * reminder.done}{reminder.text}"


def _needs_quote(text: str) -> bool:
    bare = text.lstrip("'")
    return bool(_FORMULA.match(text) or (bare and is_blank(bare)))


def _escaped(text: str) -> str:
    """defusedcsv's own escape cannot be undone, so a cell is made safe before it gets there."""
    text = printable(text).strip()
    return f"'{text}" if _needs_quote(text) else text


def _unescaped(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_quote(text) else text


def read_sheet(file: IO[bytes], *, order: DateOrder | None, now: datetime) -> Iterator[tuple[str, Entry] | BadRow]:
    """Each entry with its line, or why a line gives none."""
    rows = _rows(file)
    whole = Notation(dates=order)
    columns: defaultdict[str, Notation] = defaultdict(lambda: Notation(dates=order))
    for row in rows:
        for field in _DATED if isinstance(row, Row) else ():
            for text in set(_parts(row.values.get(field, ""))):  # type: ignore[union-attr]
                for notation in (whole, columns[field]):
                    notation.see_date_order(dates.date_order(text))
    orders = {field: columns[field].date_order or whole.date_order for field in _DATED}
    for row in rows:
        try:
            yield row if isinstance(row, BadRow) else (row.where, _JobRow(row.values, orders, now).entry())
        except Invalid as problem:
            yield BadRow(row.where, str(problem))


def _rows(file: IO[bytes]) -> list[Row | BadRow]:
    content = io.BytesIO(file.read(MAX_BYTES + 1))
    if content.getbuffer().nbytes > MAX_BYTES:
        raise Invalid(f"The file is larger than {MAX_BYTES >> 20} MB. Split it, or leave out long columns.")
    if (start := content.read(4096)).startswith(b"\x1f\x8b"):
        raise Invalid("The file is compressed. Unpack it first.")
    if _JSON.match(start):
        raise Invalid("The file is JSON. Choose a CSV or Excel file; a workspace's export is imported under Settings.")
    with suppress(zipfile.BadZipFile):
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_UNPACKED_BYTES:
            raise Invalid(f"The workbook unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB. Save the table as CSV.")
    try:
        return read_table(content, "sheet.csv", COLUMNS, max_rows=MAX_JOBS, max_cells=MAX_CELLS)  # never as JSON
    except UnreadableFile as error:
        raise Invalid(f"The file cannot be read: {error}.") from None


def _parts(cell: object) -> list[str]:
    return [part for text in re.split(r"[;\n]", to_text(cell), maxsplit=MAX_STEPS) if (part := text.strip())]


class _JobRow:
    def __init__(self, values: dict[str, Any], orders: dict[str, DateOrder | None], now: datetime) -> None:
        self._values, self._orders, self._now = values, orders, now
        self._remarks: list[str] = [values["others"]]  # what fits no field is kept in the notes

    def entry(self) -> Entry:
        if not self._text("title"):
            raise Invalid("It has no job title.")
        steps, url, reminders = self._steps(), self._url(), self._reminders()
        saved = self._day("saved") or self._day("date") or min((step.on for step in steps if step.on), default=None)
        texts: dict[str, Any] = {
            field: self._text(field) for field in ("title", "company", "location", "pay", "description", "resume")
        }
        role = re.fullmatch(r"r([0-9a-f]{16})", self._text("jobcache_role"))
        return Entry(
            id=self._id(url, steps),
            role_id=role[1] if role else None,
            url=url,
            exact=bool(self._text("tracker_id")),
            notes="\n".join(filter(None, (self._text("notes"), *self._remarks))),
            saved_on=min(saved or date.max, self._now.date()),
            steps=steps,
            reminders=reminders,
            **texts,
        )

    def _text(self, field: str) -> str:
        return _unescaped(to_text(self._values.get(field, "")))

    def _id(self, url: str, steps: list[Step]) -> str:
        """The same row gets the same id, so it finds its job again after that was edited here."""
        if re.fullmatch(r"j[0-9a-f]{16}", stated := self._text("tracker_id")):
            return stated
        names = [likeness.words(self._text(field)) for field in ("title", "company", "location")]
        return "j" + content_id("", names, url, steps[0].on if steps else None)[1:17]

    def _url(self) -> str:
        text = self._text("url")
        if text and not as_address(text):
            self._remarks.append(f"Link: {text}")
        return as_address(text) or ""

    def _day(self, field: str) -> date | None:
        return next(filter(None, self._days(field)), None)

    def _days(self, field: str) -> list[date | None]:
        """None stands for a tick with no date."""
        parts = [part for part in _parts(self._text(field)) if part.casefold() not in NO]
        check_room(len(parts), MAX_STEPS, "dates in a cell")
        return [None if part.casefold() in YES else self._parse(part, field) for part in parts]

    def _parse(self, text: str, field: str) -> date:
        order, column = self._orders[field], field.replace("_", " ")
        if dates.is_ambiguous(text) and not order:
            readings = " or ".join(str(dates.parse_date(text, self._now, each)) for each in get_args(DateOrder))
            raise Invalid(
                f"“{text}” under “{column}” could be {readings}. Import the file again, and say whether the day or "
                "the month comes first (dates=day_first or dates=month_first)."
            )
        day = dates.parse_date(text, self._now, order)
        if field in ("follow_up", "screening", "interview"):  # with no year, these may lie ahead
            coming = dates.parse_coming_date(text, self._now, order)
            day = min(filter(None, (day, coming)), key=lambda each: abs(each - self._now.date()), default=None)
        if day is None:
            raise Invalid(f"“{text[:80]}” under “{column}” is not a date. Write it as {self._now.date()}.")
        return day

    def _status(self) -> Status | None:
        text = self._text("status")
        status = status_named(text)
        if text and status is None:
            raise Invalid(f"The status “{text[:80]}” is not known. Use one of: {', '.join(LABELS.values())}.")
        if status and len(text.split()) > 2:
            self._remarks.append(f"Status: {text}")
        return status

    def _steps(self) -> list[Step]:
        status, today = self._status(), self._now.date()
        days = {stage: self._days(stage) for stage in STAGES}
        if status != "saved" and not any(days["applied"]) and (day := self._day("date")):
            days["applied"] = [day]
        if status and status != "saved" and not any(days[status]) and len(days[status]) < 2:
            days[status] = [self._day("status_date") if status != "applied" else None]
        steps = in_order(new_step(stage, day, today) for stage in STAGES for day in days[stage])
        if status in ENDS or (steps and status_of(steps) in ENDS and self._text("tracker_id")):
            last = next((step for step in reversed(steps) if step.stage == status), None)
            steps.sort(key=lambda step: step is last)
        return steps

    def _reminders(self) -> list[NewReminder]:
        found, lines = [], self._text("reminders").splitlines()
        check_room(len(lines), MAX_REMINDERS, "reminders in a job")
        for line in lines:
            try:
                found.append(_reminder(line))
            except ValueError:
                self._remarks.append(f"Reminder: {line}")
        text = self._text("follow_up")
        day = self._day("follow_up") if re.search(r"\d", text) else None
        if day:
            return [*found, NewReminder(day, self._text("next_step"))]
        stated = (("Follow up", text), ("Next step", self._text("next_step")))
        self._remarks += [f"{name}: {value}" for name, value in stated if value]
        return found


def _reminder(line: str) -> NewReminder:
    if not (parts := _REMINDER.fullmatch(line.strip())):
        raise ValueError(line)
    clock = time.fromisoformat(parts[2]) if parts[2] else None
    return NewReminder(date.fromisoformat(parts[1]), parts[4], clock, done=bool(parts[3]))
