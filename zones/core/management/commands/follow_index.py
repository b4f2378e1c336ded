import time
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.core.management.base import BaseCommand
from django.db import InterfaceError, OperationalError, connections

from zones.core.search import follower

PAUSE = 0.5


class Command(BaseCommand):
    help = "Keep this host's search index level with the publication log. `up` runs it."

    def handle(self, *args: Any, **options: Any) -> None:
        verified = False
        compacting: Future[None] | None = None
        background = ThreadPoolExecutor(1)
        while True:
            try:
                follower.catch_up(verify=not verified)
                verified = True
            except OperationalError, InterfaceError:
                connections.close_all()  # Postgres is away; the index keeps serving what it has
            if follower.needs_compacting() and (compacting is None or compacting.done()):
                compacting = background.submit(follower.rebuild)
            time.sleep(PAUSE)
