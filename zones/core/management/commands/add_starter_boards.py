from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zones.core.capture.summaries import counted
from zones.core.discovery.directory import UnknownTag, add_starter_boards


class Command(BaseCommand):
    help = "Add the boards of well-known employers. `jobcache up --starter` runs this."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tags", nargs="*", metavar="TAG", help="an industry or a country; default: all")

    def handle(self, *args: Any, tags: list[str], **options: Any) -> None:
        try:
            added = add_starter_boards(tag for given in tags for tag in given.split(","))
        except UnknownTag as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Added {counted(len(added), 'board')} of well-known employers.")
