from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from zones.core.capture.boards import Capture, active_boards, capture_board
from zones.core.capture.summaries import changes, counted
from zones.core.search.follower import publish_and_index


class Command(BaseCommand):
    help = "Read every board that is not paused. Returns once the ads are published."

    def handle(self, *args: Any, **options: Any) -> None:
        boards = list(active_boards().order_by("platform", "token"))
        if not boards:
            self.stdout.write("There is no board to capture. Add one with `jobcache add_board URL`.")
            return
        failed = 0
        for board in boards:
            if capture := capture_board(board, now=timezone.now(), on_batch=lambda _: publish_and_index()):
                failed += capture.failed
                (self.stderr if capture.failed else self.stdout).write(f"{board}: {_outcome(capture)}")
        publish_and_index()
        if failed == len(boards):
            raise CommandError("No board could be read. No ad was closed.")
        self.stdout.write(f"Captured {len(boards) - failed:,} of {counted(len(boards), 'board')}.")


def _outcome(capture: Capture) -> str:
    if capture.failed:
        return f"failed. {capture.problem}"
    return f"{changes(capture.tally, capture.closed)}. {capture.problem}".strip()
