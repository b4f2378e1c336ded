"""A visitor asks for an employer, or for the job at an address."""

import re
from datetime import datetime, timedelta

from seam.messages.base import Invalid
from seam.messages.capture import Sought, State
from seam.names import name_key
from zones.core.capture.boards import active_boards
from zones.core.capture.connectors import CONNECTORS, known_board, split
from zones.core.capture.models import Board
from zones.core.capture.queries import ad_at, boards_at
from zones.core.db import CORE_READ
from zones.core.discovery.operations import ask_for
from zones.core.discovery.targets import BadTarget

FRESH_ENOUGH = timedelta(minutes=10)  # so visitors cannot make us read a board more often than this

_STATES: dict[str, State] = {
    "added": "reading", "known": "found", "queued": "queued", "review": "review", "declined": "declined",
}  # fmt: skip


def ask(text: str, *, now: datetime) -> Sought:
    boards = active_boards().filter(pk__in=[board.pk for board in _boards_for(text)], failures=0)
    if (sought := find(text, now=now)) and sought.state != "reading":
        return sought
    boards.exclude(tried_at__gte=now - FRESH_ENOUGH).update(delta_due_at=now)  # the job may be newer than our copy
    try:
        answer = ask_for(text, now=now)
    except BadTarget as error:
        raise Invalid(str(error)) from None
    if sought := find(text, now=now):
        return sought
    return Sought("declined" if known_board(text) else _STATES[answer])  # the operator has deleted that board


def find(text: str, *, now: datetime) -> Sought | None:
    board = next(iter(_boards_for(text)), None)
    if ad := ad_at(text) if split(text).path or split(text).query else None:
        role = ad.role
        return Sought("found", role.card, role.card.company, role.card.company_id) if role else Sought("reading")
    if not board:
        return None
    company = board.company
    if board.removing or (company and company.opted_out):
        return Sought("declined")
    state = _state(board, _names_a_job(text, board), now)
    return Sought(state, None, company.name, company.slug) if company else Sought(state)


def _boards_for(text: str) -> list[Board]:
    if known_board(text):
        return list(boards_at(text))
    boards = Board.objects.using(CORE_READ).select_related("company").order_by("failures", "id")
    return list(boards.filter(company__aliases__key=name_key(text))[:1])


def _names_a_job(text: str, board: Board) -> bool:
    """Postings' ids have digits, which the board's own address does not account for."""
    if not known_board(text):
        return False
    urls = split(text), split(CONNECTORS[board.platform].board_url(board.token))
    given, own = (len(re.findall(r"\d", url.path + url.query)) for url in urls)
    return given > own


def _state(board: Board, is_job: bool, now: datetime) -> State:
    if not board.tried_at:
        return "review" if board.paused else "reading"
    if not board.listed_at or board.retired_at:
        return "unreadable"
    if not is_job:
        return "found"
    if board.paused or board.listed_at < board.tried_at:
        return "unreadable"
    return "absent" if board.failures or board.tried_at >= now - FRESH_ENOUGH else "reading"
