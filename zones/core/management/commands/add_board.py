from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zones.core.capture.boards import STILL_REMOVING, add_board
from zones.core.capture.connectors import UnknownBoard


class Command(BaseCommand):
    help = "Add an employer's job board by its address. The address of any job on the board will do."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("urls", nargs="+", metavar="URL")
        parser.add_argument("--company", default="", help="the employer's name, where the board does not give it")

    def handle(self, *args: Any, urls: list[str], company: str, **options: Any) -> None:
        refusals = []
        for url in urls:
            try:
                board, new = add_board(url, company=company)
            except UnknownBoard as error:
                refusals.append(str(error))
                continue
            if board.removing:
                refusals.append(f"{board} {STILL_REMOVING}.")
            else:
                self.stdout.write(f"Added {board}." if new else f"{board} is already here.")
        if len(refusals) < len(urls):
            self.stdout.write("`jobcache capture` gets the ads at once; `jobcache up` keeps them fresh.")
        if refusals:
            raise CommandError("\n".join(refusals))
