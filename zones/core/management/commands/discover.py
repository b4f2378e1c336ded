import re
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from seam.tables import UnreadableFile
from zones.core.capture.summaries import counted
from zones.core.discovery.models import BoardReview, Lead
from zones.core.discovery.operations import queue
from zones.core.discovery.sweeping import sweep_all
from zones.core.discovery.targets import BadTarget, Target, in_file, typed

_FILE_NAME = re.compile(r"(?!https?://).*\.(csv|tsv|txt|xlsx?|ods|jsonl?)(\.gz)?", re.IGNORECASE)


class Command(BaseCommand):
    help = "Find employers' boards from their names, domains or a file of them. With no argument, work off the queue."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("wanted", nargs="*", metavar="NAME_OR_DOMAIN_OR_FILE")

    def handle(self, *args: Any, wanted: list[str], **options: Any) -> None:
        refusals: list[str] = []
        queue([target for argument in wanted for target in _targets(argument, refusals)], now=timezone.now())
        outcomes: Counter[str] = Counter()
        for lead in sweep_all():
            outcomes[lead.state] += 1
            (self.stderr if lead.state == Lead.State.FAILED else self.stdout).write(f"{lead}: {lead.note}")
        if outcomes or not refusals:
            self._sum_up(outcomes)
        if outcomes.keys() == {Lead.State.FAILED}:
            refusals.append("No employer could be checked.")
        if refusals:
            raise CommandError("\n".join(refusals))

    def _sum_up(self, outcomes: Counter[str]) -> None:
        parts = ", ".join(f"{count:,} {Lead.State(state).label.lower()}" for state, count in outcomes.most_common())
        self.stdout.write(f"{counted(outcomes.total(), 'employer')}: {parts}." if outcomes else "Nothing is queued.")
        if waiting := BoardReview.objects.filter(decided_at=None).count():
            self.stdout.write(f"To review in the admin console: {waiting:,}.")
        if outcomes[Lead.State.FOUND]:
            self.stdout.write("`jobcache capture` gets the ads at once; `jobcache up` keeps them fresh.")


def _targets(argument: str, refusals: list[str]) -> list[Target]:
    try:
        if not (_FILE_NAME.fullmatch(argument) or (len(argument) < 256 and Path(argument).is_file())):
            return [typed(argument)]
        with Path(argument).open("rb") as file:
            targets, refused = in_file(file, argument)
    except BadTarget as error:
        refusals.append(str(error))
    except (OSError, UnreadableFile) as error:
        refusals.append(f"{argument} cannot be read: {error.strerror if isinstance(error, OSError) else error}.")
    else:
        refusals += (f"{argument}, {row}" for row in refused)
        return targets
    return []
