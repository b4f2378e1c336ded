import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any, get_args

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from seam.tables import BadRow, DateOrder, DecimalMark, Notation, UnreadableFile, to_text
from seam.text import printable
from zones.core.capture.ad_file import AdFile
from zones.core.capture.datasets import import_ads
from zones.core.capture.intake import Tally
from zones.core.capture.summaries import changes, counted

DATE_ORDERS: dict[str, DateOrder] = {"day-first": "day_first", "month-first": "month_first"}
BAD_ROWS_SHOWN = 100
SECONDS_BETWEEN_LINES = 5


class Command(BaseCommand):
    help = "Import ads from JSON Lines, JSON, CSV or xlsx files, gzipped or not. Returns once they can be found."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a file, or - for standard input")
        parser.add_argument("--name", help="the dataset to import into (default: the file's name)")
        parser.add_argument("--dates", choices=DATE_ORDERS, help="how to read 03/04/2026")
        parser.add_argument("--decimal", choices=get_args(DecimalMark), help="the decimal mark in amounts like 19,125")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        failures = []
        for path in files:
            try:
                with _opened(path) as file:
                    if not self._import(file, path, options):
                        failures.append(f"Only a part of {path} could be read.")
            except UnreadableFile as error:
                failures.append(f"Nothing was imported from {path}: {error}.")
        if failures:
            raise CommandError("\n".join(failures))

    def _import(self, file: IO[bytes], path: Path, options: dict[str, Any]) -> bool:
        name = _dataset_name(options["name"] or ("stdin" if path.name == "-" else path.name))
        notation = Notation(dates=DATE_ORDERS.get(options["dates"]), decimal=options["decimal"])
        with Console(stderr=True).status("Checking the file"):
            ads = AdFile(file, path.name, notation, self._reporter(path, every_row=options["verbosity"] > 1))
        with self._progress(name, ads.total) as show:
            tally = import_ads(ads, name=name, now=timezone.now(), on_batch=show)
        self.stdout.write(f"Dataset {name!r}: {changes(tally)}.")
        if ads.bad_rows:
            self.stdout.write(f"  Skipped {counted(ads.bad_rows, 'bad row')}.")
        if ads.undated:
            undated = counted(ads.undated, "ad")
            self.stdout.write(
                f"  A date could not be read, and is not stated, in {undated} (first at {ads.first_undated})."
            )
        if tally.expired:
            self.stdout.write(
                f"  Already past their stated expiry: {counted(tally.expired, 'ad')}. They count in the market "
                "figures, and search shows them at /?status=closed."
            )
        return ads.is_whole

    def _reporter(self, path: Path, *, every_row: bool) -> Callable[[BadRow], None]:
        numbers = count(1)

        def report(row: BadRow) -> None:
            number = next(numbers)
            if number <= BAD_ROWS_SHOWN or every_row or row.ends_file:
                self.stderr.write(f"{path}, {row}")
            elif number == BAD_ROWS_SHOWN + 1:
                self.stderr.write(f"{path} has more bad rows; -v 2 lists them all.")

        return report

    @contextmanager
    def _progress(self, name: str, total: int) -> Iterator[Callable[[Tally], None]]:
        """A bar on a terminal; a line every few seconds in a log."""
        console = Console(stderr=True)
        columns = (TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn())
        bar = Progress(
            *columns, TimeRemainingColumn(), console=console, transient=True, disable=not console.is_terminal
        )
        task = bar.add_task(name, total=total)
        last_line = 0.0

        def show(tally: Tally) -> None:
            nonlocal last_line
            done = tally.new + tally.changed + tally.unchanged
            bar.update(task, completed=done)
            if bar.disable and done < total and time.monotonic() - last_line > SECONDS_BETWEEN_LINES:
                last_line = time.monotonic()
                self.stderr.write(f"{name}: {done:,} of {total:,} ads", style_func=str)

        with bar:
            yield show


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        file = Path("/dev/stdin" if path.name == "-" else path).open("rb")  # noqa: SIM115
    except OSError as error:
        raise UnreadableFile(str(error.strerror).lower()) from error
    with file:
        if file.seekable():
            yield file
            return
        with tempfile.TemporaryFile() as copy:  # a pipe cannot be read twice
            shutil.copyfileobj(file, copy)
            yield copy


def _dataset_name(name: str) -> str:
    return to_text(printable(name.encode(errors="surrogateescape").decode(errors="replace")))[:200]
