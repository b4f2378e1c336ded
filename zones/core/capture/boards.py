"""What an operator does to boards."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from seam.names import name_key
from seam.text import printable
from zones.core.capture import schedule
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.employers import employer_name
from zones.core.capture.health import STALE_AFTER
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad, Board, Run
from zones.core.capture.origins import held
from zones.core.db import CORE, update_rows
from zones.core.roles.companies import companies_named, company_named
from zones.core.roles.models import Company

STILL_REMOVING = "is still being removed; add it again in a minute"

_Place = tuple[str, str]  # a platform and a token


class OptedOut(UnknownBoard):
    """The employer has asked not to be listed."""


class Wanted(NamedTuple):
    url: str
    company: str = ""
    tags: Collection[str] = ()


def add_board(url: str, *, company: str = "", tags: Iterable[str] = (), rename: bool = True) -> tuple[Board, bool]:
    """The board behind an address, and whether it is new. A new one is due at once; nothing is fetched here."""
    (outcome,) = add_boards([Wanted(url, company, tuple(tags))], rename=rename)
    if isinstance(outcome, UnknownBoard):
        raise outcome
    return outcome


def add_boards(wanted: Sequence[Wanted], *, rename: bool = True) -> list[tuple[Board, bool] | UnknownBoard]:
    """As `add_board` for each, in a few queries. Without `rename`, a board that has its company keeps it."""
    places = [_place(each.url) for each in wanted]
    boards = _stored(place for place in places if isinstance(place, tuple))
    before = {key: (board.company_id, board.tags) for key, board in boards.items()}
    named = {key for key, board in boards.items() if board.company and not rename}
    names = [
        printable(each.company) if isinstance(place, tuple) and _key(*place) not in named else ""
        for each, place in zip(wanted, places, strict=True)
    ]
    employers = companies_named((name, "") for name in names)
    outcomes: list[tuple[Board, bool] | UnknownBoard] = []
    for each, place, name in zip(wanted, places, names, strict=True):
        if isinstance(place, UnknownBoard):
            outcomes.append(place)
            continue
        board, employer = (
            boards.get(_key(*place)) or Board(platform=place[0], token=place[1]),
            employers.get(name_key(name)),
        )
        if any(company and company.opted_out for company in (employer, board.company)):
            outcomes.append(OptedOut(f"The employer behind {board} has opted out."))
            continue
        board.company, board.tags = employer or board.company, sorted({*board.tags, *each.tags})
        outcomes.append((board, _key(*place) not in boards))
        boards[_key(*place)] = board
    _save(boards, before)
    return outcomes


def _place(url: str) -> _Place | UnknownBoard:
    try:
        connector, token = locate(url)
    except UnknownBoard as refusal:
        return refusal
    return connector.platform, token


def _key(platform: str, token: str) -> _Place:
    return platform, token.lower()


def _stored(places: Iterable[_Place]) -> dict[_Place, Board]:
    tokens = {spelled for _, token in places for spelled in (token, token.lower())}
    boards = Board.objects.alias(lower=Lower("token")).filter(Q(lower__among=tokens) | Q(token__among=tokens))
    return {
        _key(board.platform, board.token): board
        for board in boards.select_related("company").defer("neighbours", "doubted")
    }


def _save(boards: dict[_Place, Board], before: dict[_Place, tuple[int | None, list[str]]]) -> None:
    """Only what differs is written, since a worker may be writing the rest."""
    new = [board for key, board in boards.items() if key not in before]
    Board.objects.bulk_create(new, batch_size=1_000, ignore_conflicts=True)  # another process may be adding one
    made = _stored((board.platform, board.token) for board in new) if new else {}
    for board in new:
        board.pk, board._state = (stored := made[_key(board.platform, board.token)]).pk, stored._state
    known = [(boards[key], company, tags) for key, (company, tags) in before.items()]
    renamed = [board for board, company, _ in known if board.company_id != company]
    update_rows(Board, [{"id": board.pk, "company_id": board.company_id, "validator": ""} for board in renamed])
    Board.objects.bulk_update([board for board, _, tags in known if board.tags != tags], ["tags"], batch_size=500)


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


def close_unseen_ads(boards: QuerySet[Board], *, now: datetime) -> int:
    """Close the ads that failing or paused boards have not shown for days. Any that is listed again reopens."""
    closed = 0
    for board in Board.objects.filter(Q(failures__gt=0) | Q(paused=True), pk__in=boards.values("pk")).only("pk"):
        # A run under way may have seen them, and would take them for open.
        with held(board, wait=False) as ours, transaction.atomic(using=CORE):
            unseen = board.ads.filter(last_seen__lt=now - STALE_AFTER)
            if ours and (count := close_ads(unseen, Ad.Closure.RETIRED, now=now)):
                Board.objects.filter(pk=board.pk).update(validator="", doubted={})  # "unchanged" would reopen none
                closed += count
    return closed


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
