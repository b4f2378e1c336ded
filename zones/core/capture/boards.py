"""Adding boards, and capturing them."""

import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from seam.fetch import Busy, Client, FetchError, Missing
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.connectors.sample import Sample, read
from zones.core.capture.employers import employer_name
from zones.core.capture.intake import Tally, ad_key, clean, close_ads, store_ads
from zones.core.capture.models import Ad, Board
from zones.core.capture.origins import held
from zones.core.db import CORE
from zones.core.reading.places import count_neighbours
from zones.core.reading.types import RawAd
from zones.core.roles.companies import company_named

logger = logging.getLogger(__name__)

CAPTURE_EVERY = timedelta(hours=6)
FIRST_RETRY = timedelta(minutes=10)
LONGEST_WAIT = timedelta(days=1)
STILL_REMOVING = "is still being removed; add it again in a minute"


@dataclass
class Capture:
    tally: Tally = field(default_factory=Tally)
    closed: int = 0
    problem: str = ""
    failed: bool = False  # nothing was read
    complete: bool = False
    retry_after: int = 0  # seconds


class OptedOut(UnknownBoard):
    """The employer has asked not to be listed."""


def add_board(url: str, *, company: str = "", tags: Iterable[str] = ()) -> tuple[Board, bool]:
    """The board behind an address, and whether it is new. A new one is due at once; nothing is fetched here."""
    connector, token = locate(url)
    same = {"platform": connector.platform, "token__iexact": token}
    employer = company_named(company)
    if employer and employer.opted_out or Board.objects.filter(**same, company__opted_out=True).exists():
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
    return Board.objects.filter(paused=False, removing=False).exclude(company__opted_out=True)


@transaction.atomic(using=CORE)
def claim_due_board(*, now: datetime) -> Board | None:
    """Putting the board off is the claim: if its worker dies, it comes due again."""
    board = active_boards().filter(due_at__lte=now).order_by("due_at").select_for_update(skip_locked=True).first()
    if board:
        board.due_at = now + FIRST_RETRY
        board.save(update_fields=["due_at"])
    return board


def capture_board(
    board: Board, *, now: datetime, wait: bool = True, on_batch: Callable[[Tally], None] | None = None
) -> Capture | None:
    """Read a board and store its ads. `None` if it was removed, or is being captured and `wait` is off."""
    with held(board, wait=wait) as ours:
        if not ours or not Board.objects.filter(pk=board.pk, removing=False).exists():
            return None
        board.refresh_from_db()
        try:
            with Client() as client:
                listing = read(CONNECTORS[board.platform], client, board.token)
            capture = _store(board, listing, now, on_batch)
        except Missing as error:
            capture = Capture(problem=f"No such board: {error} Check its address.", failed=True)
        except FetchError as error:
            wanted = error.retry_after if isinstance(error, Busy) else None
            capture = Capture(problem=str(error), failed=True, retry_after=wanted or 0)
        except Exception:  # one board must not stop the others
            logger.exception("Capturing %s failed", board)
            capture = Capture(problem="JobCache itself failed; its log has the details.", failed=True)
        _record(board, capture, now)
        return capture


def _store(board: Board, listing: Sample, now: datetime, on_batch: Callable[[Tally], None] | None) -> Capture:
    ads = [clean(ad) for ad in listing.ads.values()]
    if ads and not board.company:
        board.company = company_named(employer_name(board.token, ads))
        Board.objects.filter(pk=board.pk, company=None).update(company=board.company)
    if board.company:
        ads = [ad if ad.company else replace(ad, company=board.company.name) for ad in ads]
    if ads and (listing.listing.is_complete or not board.neighbours):
        board.neighbours = count_neighbours(ad.location for ad in ads if ad.location)
        board.save(update_fields=["neighbours"])
    capture = Capture(store_ads(board, ads, now=now, on_batch=on_batch), complete=listing.listing.is_complete)
    if not listing.listing.is_complete:
        capture.problem = f"{listing.listing.gap} No ad was closed."
        return capture
    unreadable = (ad_key(clean(RawAd(source=board.platform, source_id=id))) for id in listing.unreadable)
    capture.closed = close_ads(
        board.ads.exclude(key__in=[*capture.tally.keys, *unreadable]), Ad.Closure.REMOVED, now=now
    )
    if listing.unreadable:
        capture.problem = f"{len(listing.unreadable):,} of its postings could not be read."
    return capture


def _record(board: Board, capture: Capture, now: datetime) -> None:
    board.tried_at, board.problem = now, capture.problem
    if capture.complete:
        board.completed_at, board.failures, board.due_at = now, 0, now + CAPTURE_EVERY
    else:
        backoff = max(FIRST_RETRY * 2 ** min(board.failures, 10), timedelta(seconds=capture.retry_after))
        board.due_at = now + min(backoff, LONGEST_WAIT if capture.failed else CAPTURE_EVERY)
        board.failures += 1
    board.save(update_fields=["tried_at", "problem", "completed_at", "failures", "due_at"])
