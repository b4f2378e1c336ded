from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from zones.core.backfill.models import STEPS, Backfill
from zones.core.backfill.operations import cancel_backfills, run_backfills, start_backfill
from zones.core.search.follower import catch_up


class Command(BaseCommand):
    help = "Run a step again over the stored ads, skipping what is current. Ctrl-C stops it; run it again to resume."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("step", choices=(*STEPS, "all"))

    def handle(self, *args: Any, **options: Any) -> None:
        backfill = start_backfill(options["step"])
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            bar = progress.add_task("Waiting for the backfill under way", total=None)

            def show(run: Backfill) -> None:
                progress.update(bar, description=f"{run.step}: {run.stage}", completed=run.done, total=run.total)

            try:
                run_backfills(wait=True, on_progress=show)
                catch_up()
            except KeyboardInterrupt:
                cancel_backfills(Backfill.objects.filter(id=backfill.id))
        backfill.refresh_from_db()
        if backfill.state != Backfill.State.DONE:
            raise CommandError(backfill.error or "Cancelled. What was done is kept; run it again to resume.")
        done = f"{backfill.done:,} {backfill.stage}" if backfill.total else "nothing was out of date"
        self.stdout.write(f"Backfill of {backfill.step} done: {done}.")
