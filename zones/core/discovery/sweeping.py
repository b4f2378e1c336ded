"""Working off the employers that are due to be looked for."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Event

from django.db import transaction
from django.utils import timezone

from seam.text import printable
from zones.core.capture.boards import OptedOut
from zones.core.capture.connectors import known_board
from zones.core.capture.pacing import PacedClient
from zones.core.db import CORE
from zones.core.discovery.models import BoardReview, Lead, ProbeMiss
from zones.core.discovery.names import tidy
from zones.core.discovery.operations import add_found_board, ask_operator
from zones.core.discovery.probing import Hunt, probes
from zones.core.discovery.queries import company_called, working_board
from zones.core.discovery.targets import Target

logger = logging.getLogger(__name__)

BATCH = 8  # employers looked for at once
LEASE = timedelta(minutes=15)
MISS_HOLDS = timedelta(days=30)
RETRIES = (timedelta(hours=1), timedelta(hours=6), timedelta(days=1))
SECONDS = 30  # for a request
MAX_BYTES = 32 << 20


class _Stopped(Exception):
    pass


def sweep_all() -> Iterator[Lead]:
    """Everything that is due, with its outcome. It waits for what a running worker takes meanwhile."""
    waiting = set(Lead.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True))
    while True:
        while leads := sweep_batch(now=timezone.now()):
            waiting -= {lead.pk for lead in leads}
            yield from leads
        theirs = Lead.objects.filter(pk__in=waiting)
        if not theirs.filter(state=Lead.State.QUEUED).exists():
            yield from theirs
            return
        time.sleep(0.5)


def sweep_batch(*, now: datetime) -> list[Lead]:
    """Look for a few due employers, and return them with their outcomes. None is due once it is empty."""
    leads = _claim(now)
    try:
        hunts = {lead: _hunt_for(lead, now) for lead in leads if not _settle_at_once(lead, now)}
        for lead, hunt in zip(hunts, _run_all(list(hunts.values())), strict=True):
            _record(lead, hunt, now)
    except KeyboardInterrupt:
        Lead.objects.filter(pk__in=[lead.pk for lead in leads], due_at=now + LEASE).update(due_at=now)
        raise
    return leads


@transaction.atomic(using=CORE)
def _claim(now: datetime) -> list[Lead]:
    """Putting them off is the claim: if the worker dies, they come due again. Someone is waiting for a visitor's."""
    leads = list(
        Lead.objects.filter(due_at__lte=now).order_by("-public", "id").select_for_update(skip_locked=True)[:BATCH]
    )
    Lead.objects.filter(pk__in=[lead.pk for lead in leads]).update(due_at=now + LEASE)
    return leads


def _settle_at_once(lead: Lead, now: datetime) -> bool:
    """Where the answer needs no request."""
    if known_board(lead.address):
        _add(lead, [(lead.address, "")], now)
    elif (company := company_called(lead.name)) and company.opted_out:
        _end(lead, Lead.State.DECLINED, "The employer has opted out.", now)
    elif company and not lead.address and (board := working_board(company)):
        _end(lead, Lead.State.FOUND, f"{board} is already here.", now)
    else:
        return False
    return True


def _hunt_for(lead: Lead, now: datetime) -> Hunt:
    target = Target(lead.name, lead.address)
    recent = ProbeMiss.objects.filter(token__in={token for _, token in probes(target)}, missed_at__gt=now - MISS_HOLDS)
    return Hunt(target, set(recent.values_list("platform", "token")))


def _run_all(hunts: list[Hunt]) -> Iterator[Hunt]:
    stop = Event()

    def check() -> None:
        if stop.is_set():
            raise _Stopped

    def run(hunt: Hunt) -> Hunt:
        try:
            with suppress(_Stopped), PacedClient(on_wait=check, seconds=SECONDS, max_bytes=MAX_BYTES) as client:
                hunt.run(client)
        except Exception:  # one employer must not stop the others
            logger.exception("Looking for a board failed")
            hunt.trouble = "JobCache itself failed; its log has the details."
        return hunt

    with ThreadPoolExecutor(BATCH) as pool:
        try:
            yield from pool.map(run, hunts)
        finally:
            stop.set()


def _record(lead: Lead, hunt: Hunt, now: datetime) -> None:
    misses = [ProbeMiss(platform=platform, token=token, missed_at=now) for platform, token in sorted(hunt.misses)]
    ProbeMiss.objects.bulk_create(
        misses, update_conflicts=True, unique_fields=["token", "platform"], update_fields=["missed_at"]
    )
    if not Lead.objects.filter(pk=lead.pk).exists():  # deleted meanwhile
        return
    for reason, hits in ((BoardReview.Reason.OTHER_NAME, hunt.other_name), (BoardReview.Reason.OUTSIDE, hunt.outside)):
        for hit in hits:
            ask_operator(lead, reason, hit.url, stated_name=hit.stated_name, example=hit.example)
    waiting = lead.reviews.filter(decided_at=None).exclude(url="").first()
    if hunt.found:
        lead.reviews.filter(url="", decided_at=None).update(decided_at=now)
        _add(lead, [(hit.url, tidy(hit.stated_name)) for hit in hunt.found], now)
    elif hunt.trouble:
        retry = RETRIES[lead.failures] if lead.failures < len(RETRIES) else None
        _end(lead, Lead.State.FAILED, hunt.trouble, now, again=retry)
    elif waiting:
        _end(lead, Lead.State.REVIEW, f"{waiting.url} waits for review. {waiting.get_reason_display()}.", now)
    else:
        _end(
            lead, Lead.State.MISSED, "No board with postings was found.", now, again=None if lead.public else MISS_HOLDS
        )
    if lead.public and not (hunt.found or waiting or lead.due_at):
        ask_operator(lead, BoardReview.Reason.REQUEST)


def _add(lead: Lead, boards: list[tuple[str, str]], now: datetime) -> None:
    """Each address comes with the name on its board. A visitor's spelling never names a company."""
    try:
        added = [
            add_found_board(url, stated or ("" if lead.public else lead.name), lead.tags) for url, stated in boards
        ]
    except OptedOut as error:
        _end(lead, Lead.State.DECLINED, str(error), now)
    else:
        notes = (f"Added {board}." if new else f"{board} is already here." for board, new in added)
        _end(lead, Lead.State.FOUND, " ".join(notes), now)


def _end(lead: Lead, state: Lead.State, note: str, now: datetime, again: timedelta | None = None) -> None:
    lead.state, lead.note, lead.swept_at, lead.due_at = state, printable(note), now, now + again if again else None
    lead.failures = lead.failures + 1 if state == Lead.State.FAILED else 0
    written = ("state", "note", "swept_at", "due_at", "failures")
    Lead.objects.filter(pk=lead.pk).update(**{name: getattr(lead, name) for name in written})
