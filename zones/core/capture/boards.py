"""What an operator does to boards."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet

from zones.core.capture import schedule
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.employers import employer_name
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad, Board, Run
from zones.core.db import CORE
from zones.core.roles.companies import company_named
from zones.core.roles.models import Company

STILL_REMOVING = "is still being removed; add it again in a minute"


class OptedOut(UnknownBoard):
    """The employer has asked not to be listed."""


def add_board(url: str, *, company: str = "", tags: Iterable[str] = ()) -> tuple[Board, bool]:
    """The board behind an address, and whether it is new. A new one is due at once; nothing is fetched here."""
    connector, token = locate(url)
    same = {"platform": connector.platform, "token__iexact": token}
    employer = company_named(company)
    if (employer and employer.opted_out) or Board.objects.filter(**same, company__opted_out=True).exists():
        raise OptedOut(f"The employer behind {connector.platform}/{token} has opted out.")
    board, new = Board.objects.get_or_create(**same, defaults={"token": token, "company": employer})
    if employer and employer != board.company:
        board.company, board.validator = employer, ""
        board.save(update_fields=["company", "validator"])
    if added := set(tags) - set(board.tags):
        board.tags = sorted({*board.tags, *added})
        board.save(update_fields=["tags"])
    return board, new


def active_boards() -> QuerySet[Board]:
    return Board.objects.filter(paused=False, removing=False, platform__in=CONNECTORS).exclude(company__opted_out=True)


def boards_named(name: str) -> QuerySet[Board]:
    """By "platform/token", token, platform, tag, company or address."""
    platform, _, token = name.partition("/")
    found = Board.objects.filter(
        Q(platform=platform.lower(), token__iexact=token)
        | Q(token__iexact=name)
        | Q(platform=name.lower())
        | Q(tags__contains=[name])
        | Q(company__name__iexact=name)
    )
    if found.exists():
        return found
    try:
        connector, token = locate(name)
    except UnknownBoard:
        return found
    return Board.objects.filter(platform=connector.platform, token__iexact=token)


def start_runs(boards: QuerySet[Board], lane: str, *, now: datetime) -> int:
    due = "due_at" if lane == Run.Lane.SWEEP else "delta_due_at"
    return active_boards().filter(pk__in=boards.values("pk")).update(**{due: now})


@transaction.atomic(using=CORE)
def cancel_runs(boards: QuerySet[Board], *, now: datetime) -> int:
    """Stop what runs on these boards, and put off what waits until its next turn. Returns how many boards."""
    ids = list(boards.values_list("pk", flat=True))
    waiting = active_boards().filter(schedule.is_due(now), pk__in=ids)
    count = waiting.update(due_at=now + schedule.SWEEP_EVERY, delta_due_at=None)
    return max(count, _flag_cancelled(ids))


@transaction.atomic(using=CORE)
def pause(boards: QuerySet[Board]) -> int:
    ids = list(boards.values_list("pk", flat=True))
    _flag_cancelled(ids)
    return Board.objects.filter(pk__in=ids).update(paused=True)


def employers_of(boards: QuerySet[Board]) -> list[Company]:
    """A board that has not been read yet takes its employer from its address."""
    for board in boards.filter(company=None, platform__in=CONNECTORS):
        name = employer_name(CONNECTORS[board.platform].short_name(board.token), ())
        Board.objects.filter(pk=board.pk).update(company=company_named(name))
    return list(Company.objects.filter(pk__in=boards.values("company")))


@transaction.atomic(using=CORE)
def opt_out(companies: Iterable[Company], *, now: datetime) -> int:
    """No board of theirs is captured or added from here on. Returns how many ads that closed."""
    ids = [company.pk for company in companies]
    Company.objects.filter(pk__in=ids).update(opted_out=True)
    _flag_cancelled(Board.objects.filter(company__in=ids).values_list("pk", flat=True))
    return close_opted_out(now=now)


@transaction.atomic(using=CORE)
def opt_in(companies: Iterable[Company], *, now: datetime) -> None:
    ids = [company.pk for company in companies if company.opted_out]
    Company.objects.filter(pk__in=ids).update(opted_out=False)
    Board.objects.filter(company__in=ids).update(due_at=now, validator="")


def close_opted_out(*, now: datetime) -> int:
    ids = list(Board.objects.filter(company__opted_out=True).values_list("pk", flat=True))
    Board.objects.filter(pk__in=ids).exclude(validator="").update(validator="")
    return close_ads(Ad.objects.filter(board__in=ids), Ad.Closure.OPTED_OUT, now=now)


def _flag_cancelled(board_ids: Iterable[int]) -> int:
    return Run.objects.filter(board__in=board_ids, state=Run.State.RUNNING).update(cancelled=True)
