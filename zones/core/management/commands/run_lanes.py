from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from zones.core.lanes.erasing import expire
from zones.core.lanes.operations import Round


class Command(BaseCommand):
    help = "Run one whole slow-lane round now: erasures, facts, recommendations, aggregates and retention."

    def handle(self, *args: Any, **options: Any) -> None:
        expire(now=timezone.now())
        finished = Round().run().release()
        names = "facts", "erasures", "lists", "releases"
        self.stdout.write(", ".join(f"{name}: {finished.done[name]:,}" for name in names).capitalize() + ".")
        if finished.failures:
            raise CommandError(f"Failed, and left for the next round: {'; '.join(finished.failures)}.")
