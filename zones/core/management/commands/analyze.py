import json
import sys
from argparse import FileType
from collections.abc import Iterable, Iterator
from itertools import batched
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from zones.core.capture.files import to_raw_ad
from zones.core.capture.intake import clean
from zones.core.lexicon.queries import current_matcher
from zones.core.reading.pipeline import Ask, read_all
from zones.core.reading.places import count_neighbours
from zones.core.reading.report import report
from zones.core.reading.types import RawAd


class Command(BaseCommand):
    help = "Read ads (JSON Lines) and print one reading a line. Stores nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=FileType("rb"), help="default: standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        matcher, now = current_matcher(), timezone.now()
        faults: list[str] = []
        for ads in batched(_ads(options["file"] or sys.stdin.buffer, faults), 2_000):
            neighbours = count_neighbours(ad.location for ad in ads if ad.location)
            for reading in read_all((Ask(ad, neighbours, now) for ad in ads), matcher):
                self.stdout.write(msgspec.json.encode(report(reading)).decode())
        if faults:
            raise CommandError("These lines got an empty reading:\n" + "\n".join(faults))


def _ads(lines: Iterable[bytes], faults: list[str]) -> Iterator[RawAd]:
    """A bad line yields an empty ad, so that readings still line up with the input."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
            if not isinstance(fields, dict):
                raise ValueError("it is not a JSON object")
            yield clean(to_raw_ad(fields))
        except (ValueError, RecursionError) as error:
            faults.append(f"line {number}: {error}")
            yield RawAd()
