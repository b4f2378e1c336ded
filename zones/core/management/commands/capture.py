from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import QuerySet

from zones.core.capture.boards import active_boards, boards_named
from zones.core.capture.fleet import capture
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import outcome, overall
from zones.core.search.follower import publish_and_index


class Command(BaseCommand):
    help = "Read every board that is not paused. Returns once the ads are published."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="*", metavar="BOARD", help="an address, token, company, platform or tag")
        parser.add_argument("--delta", action="store_true", help="only fetch what is new or changed; close nothing")

    def handle(self, *args: Any, names: list[str], delta: bool, **options: Any) -> None:
        boards = _chosen(names) if names else active_boards()
        if not (count := boards.count()):
            self.stdout.write("There is no board to capture. Add one with `jobcache add_board URL`.")
            return
        runs: list[Run] = []

        def report(ended: list[Run]) -> None:
            for run in ended:
                (self.stderr if run.state == Run.State.FAILED else self.stdout).write(f"{run.board}: {outcome(run)}")
            self.stdout.flush()
            runs.extend(ended)
            publish_and_index()

        capture(boards, Run.Lane.DELTA if delta else Run.Lane.SWEEP, on_round=report)
        if all(run.state == Run.State.FAILED and not run.board.retired_at for run in runs):
            raise CommandError("No board could be read. No ad was closed.")
        self.stdout.write(overall(runs, count))


def _chosen(names: list[str]) -> QuerySet[Board]:
    ids: list[int] = []
    for name in names:
        named = boards_named(name)
        if not (active := list(active_boards().filter(pk__in=named).values_list("pk", flat=True))):
            cause = "is paused, or its employer has opted out" if named.exists() else "names no board that was added"
            raise CommandError(f"{name!r} {cause}.")
        ids += active
    return Board.objects.filter(pk__in=ids)
