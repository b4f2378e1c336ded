from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from seam.fetch import FetchError, Missing
from zones.core.capture.connectors import UnknownBoard, locate
from zones.core.capture.connectors.report import report
from zones.core.capture.connectors.sample import read
from zones.core.capture.pacing import PacedClient


class Command(BaseCommand):
    help = "Show what a live board yields. Nothing is stored."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", metavar="URL", help="of a board, or of any job on it")
        parser.add_argument("--ads", type=int, default=10, metavar="N", help="how many ads to show (default: 10)")

    def handle(self, *args: Any, url: str, ads: int, **options: Any) -> None:
        try:
            connector, token = locate(url)
            with PacedClient() as client:
                sample = read(connector, client, token, details=max(ads, 0))
        except Missing as error:
            raise CommandError(f"No such board: {error} Check its address.") from error
        except (UnknownBoard, FetchError) as error:
            raise CommandError(str(error)) from error
        self.stdout.write("\n".join(report(sample, shown=max(ads, 0))))
