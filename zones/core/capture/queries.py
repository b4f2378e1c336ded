"""What the public may know of capture."""

import re
from datetime import datetime
from urllib.parse import parse_qsl, unquote

from django.db.models import Aggregate, Count, DateTimeField, Max, Q, QuerySet
from django.db.models.functions import Now

from seam.messages.capture import CaptureState, GetCaptureState
from zones.core.capture.boards import active_boards
from zones.core.capture.connectors import known_board, split
from zones.core.capture.intake import posting_key
from zones.core.capture.models import Ad, Board, Dataset
from zones.core.capture.urls import url_hash
from zones.core.db import CORE_READ
from zones.core.memo import for_seconds


class _Median(Aggregate):
    """The latest time would call the corpus fresh as soon as one board of hundreds had caught up."""

    function = "percentile_disc"
    template = "%(function)s(0.5) WITHIN GROUP (ORDER BY %(expressions)s)"
    output_field = DateTimeField()


def capture_state(request: GetCaptureState) -> CaptureState:
    return _state() if request.exact else _recent_state()


def _state() -> CaptureState:
    counts = (
        active_boards()
        .using(CORE_READ)
        .filter(retired_at=None)
        .exclude(tried_at=None, due_at__gt=Now())  # its first run was cancelled
        .aggregate(
            boards=Count("pk"),
            unread=Count("pk", filter=Q(tried_at=None)),
            failing=Count("pk", filter=Q(tried_at__isnull=False, listed_at=None)),
            checked_at=_Median("listed_at"),
        )
    )
    imported_at: datetime | None = Dataset.objects.using(CORE_READ).aggregate(at=Max("imported_at"))["at"]
    return CaptureState(**counts, imported_at=imported_at)


_recent_state = for_seconds(3)(_state)


def role_id_at(text: str) -> str:
    """The role that an ad's address means; else the id that the text is, or that a page of ours ends in."""
    if (ad := ad_at(text)) and ad.role_id:
        return ad.role_id
    return re.split("[?#]", text.strip())[0].rstrip("/").removesuffix("/benchmark").rpartition("/")[2]


def ad_at(address: str) -> Ad | None:
    """By its address, or else by a part of the address that is the id of a posting on its board."""
    url = split(address)
    same = Q(url_hash=url_hash(url.geturl() or address) or 0)
    if board := boards_at(address).first():
        parts = [*unquote(url.path).split("/"), *(value for _, value in parse_qsl(url.query))]
        ids = {*parts, *(re.split("[-_]", part)[0] for part in parts), *(part.rpartition("_")[2] for part in parts)}
        same |= Q(board=board, key__in=[posting_key(board.platform, each) for each in ids if each])
    return Ad.objects.using(CORE_READ).filter(same, withdrawn=False).order_by("-closed_at", "-id").only("role").first()


def boards_at(address: str) -> QuerySet[Board]:
    """More than one only where tokens differ in letter case; the healthiest comes first."""
    boards = Board.objects.using(CORE_READ).select_related("company").order_by("failures", "id")
    known = known_board(address)
    return boards.filter(platform=known[0].platform, token__iexact=known[1]) if known else boards.none()
