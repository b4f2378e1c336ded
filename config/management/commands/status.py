import sys
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from config.health import reach
from zones.core.console.status import Line, describe, status


class Command(BaseCommand):
    help = (
        "Show what needs attention, then the boards, services and backlogs. It exits with 1 if a store is out of reach."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print the figures as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        now = timezone.now()
        found = status(reach(), now=now)
        if options["json"]:
            self.stdout.write(msgspec.json.encode(found).decode())
        else:
            for title, lines in describe(found, now=now).items():
                self.stdout.write(title, self.style.MIGRATE_LABEL)
                for line in lines:
                    self._print(line)
        if not all(found.stores.values()):
            sys.exit(1)

    def _print(self, line: Line) -> None:
        text = "".join(filter(str.isprintable, line.text))  # a problem may quote a board's answer
        if line.advice:
            self.stdout.write(f"! {line.name}", self.style.ERROR)
            self.stdout.write(f"    {text}\n    {line.advice}")
        else:
            self.stdout.write(f"  {line.name:<20} {text}")
