import sys
from typing import Any

import msgspec
from django.core.management.base import BaseCommand, CommandParser
from django.utils import timezone

from config.health import reach
from zones.core.console.status import describe, status


class Command(BaseCommand):
    help = "Show the services, backlogs, lane lag and failing boards. It exits with 1 if a store is out of reach."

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
                    text = f"{'!' if line.trouble else ' '} {line.name:<20} {line.text}"
                    printable = "".join(filter(str.isprintable, text))  # a problem may quote a board's answer
                    self.stdout.write(printable, self.style.ERROR if line.trouble else None)
        if not all(found.stores.values()):
            sys.exit(1)
