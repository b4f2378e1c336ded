"""Queueing employers to look for, and the operator's decisions."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from seam.text import printable
from zones.core.capture.boards import OptedOut, add_board
from zones.core.capture.connectors import known_board, split, vendor_of
from zones.core.capture.models import Board
from zones.core.db import CORE
from zones.core.discovery.models import BoardReview, Lead
from zones.core.discovery.queries import company_called, working_board
from zones.core.discovery.targets import BadTarget, Target, typed

MAX_ASKED_A_DAY = 500  # new employers, by all visitors together

# Its board was added; it was here already; it will be looked for; it waits for the operator; it will not be added.
Answer = Literal["added", "known", "queued", "review", "declined"]
_ANSWERS: dict[str, Answer] = {
    Lead.State.QUEUED: "queued",
    Lead.State.FAILED: "queued",
    Lead.State.FOUND: "known",
    Lead.State.DECLINED: "declined",
}


class TooManyAsked(BadTarget):
    """Visitors have used up the day's requests."""


def add_found_board(url: str, name: str, tags: Iterable[str]) -> tuple[Board, bool]:
    """As `add_board`, but a board that has its company keeps it."""
    return add_board(url, company=_storable(name), tags=tags, rename=False)


def queue(targets: Iterable[Target], *, now: datetime) -> int:
    """For the operator. An employer that was looked for before is due again."""
    by_key: dict[str, Target] = {}
    for target in targets:
        by_key.setdefault(target.key, target)
    leads = [
        Lead(key=key, name=name, address=address, tags=list(tags), created_at=now, due_at=now)
        for key, (name, address, tags) in by_key.items()
    ]
    renewed = ["name", "address", "tags", "public", "state", "note", "failures", "due_at"]
    Lead.objects.bulk_create(
        leads, batch_size=1000, update_conflicts=True, unique_fields=["key"], update_fields=renewed
    )
    return len(leads)


@transaction.atomic(using=CORE)
def ask_for(name_or_url: str, *, now: datetime | None = None) -> Answer:
    """For a visitor. Nothing is fetched here, and a host outside the known platforms not until the operator agrees.

    Raises `BadTarget`, whose message is for the visitor.
    """
    now, target = now or timezone.now(), typed(name_or_url)
    if board := known_board(target.address):
        target = Target(address=board[0].board_url(board[1]))  # which job it was is nobody's business
    elif target.address:
        target = Target(address=split(target.address)._replace(query="").geturl())
    elif (company := company_called(target.name)) and (company.opted_out or working_board(company)):
        return "declined" if company.opted_out else "known"
    stated = {"name": target.name, "address": target.address, "public": True, "created_at": now}
    lead, new = Lead.objects.get_or_create(key=target.key, defaults=stated)
    if new and Lead.objects.filter(public=True, created_at__gt=now - timedelta(days=1)).count() > MAX_ASKED_A_DAY:
        raise TooManyAsked("Many employers have been asked for today. Please try again tomorrow.")
    Lead.objects.filter(pk=lead.pk).update(asked=F("asked") + 1)
    if not new and board:  # the operator may have removed it since
        here = Board.objects.filter(platform=board[0].platform, token__iexact=board[1], removing=False)
        if here.exclude(company__opted_out=True).exists():
            return "known"
        return "queued" if lead.state == Lead.State.QUEUED else "declined"
    if not new:
        return _ANSWERS.get(lead.state, "review")
    if board:
        return _add_asked_board(lead)
    if target.address and not vendor_of(split(target.address).hostname or ""):
        ask_operator(lead, BoardReview.Reason.OUTSIDE, target.address)
        return _set(lead, Lead.State.REVIEW, "It waits for review.")
    Lead.objects.filter(pk=lead.pk).update(due_at=now)
    return "queued"


def ask_operator(lead: Lead, reason: BoardReview.Reason, url: str = "", **seen: str) -> None:
    """Once for each lead and address."""
    if not lead.reviews.filter(url=url).exists():
        lead.reviews.create(reason=reason, url=url, **{name: _storable(text) for name, text in seen.items()})


@transaction.atomic(using=CORE)
def approve(review: BoardReview, *, now: datetime, name: str = "", address: str = "") -> None:
    """Add the board that was seen, under `name` or its own. An address that nobody has read yet is searched.

    Raises `OptedOut`.
    """
    lead = review.lead
    if review.was_read:
        board, _ = add_found_board(review.url, name or review.stated_name, lead.tags)
        _set(lead, Lead.State.FOUND, f"Added {board}.")
        BoardReview.objects.filter(pk=review.pk).update(decided_at=now)
    else:
        again = {"public": False, "state": Lead.State.QUEUED, "failures": 0, "due_at": now}
        Lead.objects.filter(pk=lead.pk).update(**again, address=address or lead.address, name=name or lead.name)
        lead.reviews.filter(pk=review.pk).delete()  # the search may ask about this address itself


@transaction.atomic(using=CORE)
def decline(review: BoardReview, *, now: datetime) -> None:
    BoardReview.objects.filter(pk=review.pk).update(decided_at=now)
    if review.lead.state != Lead.State.FOUND and not review.lead.reviews.filter(decided_at=None).exists():
        _set(review.lead, Lead.State.DECLINED, "Declined in review.")


def _add_asked_board(lead: Lead) -> Answer:
    try:
        board, new = add_board(lead.address)
    except OptedOut as error:
        return _set(lead, Lead.State.DECLINED, str(error))
    _set(lead, Lead.State.FOUND, f"Added {board}." if new else f"{board} is already here.")
    return "added" if new else "known"


def _set(lead: Lead, state: Lead.State, note: str) -> Answer:
    Lead.objects.filter(pk=lead.pk).update(state=state, note=note, due_at=None)
    return _ANSWERS.get(state, "review")


def _storable(text: str) -> str:
    """What a board says may hold characters that Postgres refuses."""
    return printable(text[:200])
