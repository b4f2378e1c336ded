"""The runs of benchmarks.radar, inside a configured Django. A list counts once its edge has committed it.

Everyone has 15 skills and feedback on ten roles; three in four want a title, and half set limits.
"""

import multiprocessing
import time
from pathlib import Path
from random import Random

from django.conf import settings
from django.db import connections
from django.utils import timezone

from benchmarks.market_data import load_pool
from benchmarks.workload import Workload
from seam.edge import outbox
from seam.edge.models import Grant
from seam.messages.facts import Interaction, InteractionKind, Profile
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.operations import create_workspace, delete_workspace
from zones.core.lanes.models import Participant
from zones.core.lanes.operations import Round
from zones.core.meaning.encoders import query_encoder_if_loaded
from zones.core.recommend.operations import recommend_due
from zones.core.search.scope import current_index

FEEDBACK: tuple[InteractionKind, ...] = ("saved", "saved", "saved", "applied", "picked", "picked", *["dismissed"] * 4)  # type: ignore[arg-type]


def enrol(data: Path, people: int) -> list[Workspace]:
    index, chance, now, made = current_index(), Random(1), timezone.now(), []
    for number, search in enumerate(Workload(load_pool(data), 1).searches(people)):
        cards = [index.card(chance.randrange(index.size)) for _ in FEEDBACK]
        titles = (" ".join(cards[0].title.split(",")[0].split()[:3]),) if number % 4 else ()
        with EDGE.atomic():
            workspace, _ = create_workspace(now=now)
            grants = [EDGE.table(Grant)(participant=workspace, role_id=card.id, granted_at=now) for card in cards]
            EDGE.rows(Grant).bulk_create(grants, ignore_conflicts=True)
            facts = [Interaction(kind, card.id) for kind, card in zip(FEEDBACK, cards, strict=True)]
            outbox.record(EDGE, workspace, Profile(titles, search.filters, abilities=search.abilities), *facts, now=now)
        made.append(workspace)
    return made


def work_off() -> tuple[int, float]:
    """The lists made, and the processor time that they took in Python."""
    made, started = 0, time.process_time()
    while count := recommend_due(now=timezone.now()):
        made += count
    return made, time.process_time() - started


def report(data: str, people: int) -> None:
    while settings.EMBEDDING_MODEL and not query_encoder_if_loaded(settings.EMBEDDING_MODEL):
        time.sleep(0.5)
    workspaces = enrol(Path(data), people)
    try:
        Round().run()
        work_off()
        for workers in (1, 2):
            Participant.objects.filter(noun="person", erased_at=None).update(due=timezone.now())
            connections.close_all()
            with multiprocessing.get_context("fork").Pool(workers) as pool:
                started = time.perf_counter()
                done = pool.starmap(work_off, [()] * workers, chunksize=1)
                seconds = time.perf_counter() - started
            lists, processor = map(sum, zip(*done, strict=True))
            print(
                f"{workers} worker(s), {current_index().size:,} roles: {lists / seconds:.1f} lists a second "
                f"({lists} lists, {1_000 * processor / lists:.1f} ms each in Python)",
                flush=True,
            )
    finally:
        for workspace in workspaces:
            delete_workspace(workspace, now=timezone.now())
        Round().run()
