"""Reading stored raw ads again, with no new crawl."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import batched

from django.db import transaction
from django.db.models import Q, QuerySet

from zones.core.capture.intake import BATCH
from zones.core.capture.models import Ad, Board, Dataset
from zones.core.db import CORE, update_rows
from zones.core.lexicon.queries import current_matcher
from zones.core.packing import unpack
from zones.core.reading.batches import Job, read_batches
from zones.core.reading.pipeline import read_with, versions
from zones.core.reading.types import RawAd


def outdated(steps: Iterable[str]) -> QuerySet[Ad]:
    current = versions(current_matcher())
    return Ad.objects.exclude(Q(*(Q(read_with__contains=f"{step}={current[step]};") for step in steps)))


def ids_of(ads: QuerySet[Ad], after: int = 0) -> Iterator[list[int]]:
    """Ids in batches, without holding a cursor open or all of them in memory."""
    while ids := list(ads.filter(id__gt=after).order_by("id").values_list("id", flat=True)[:BATCH]):
        yield ids
        after = ids[-1]


def reread(ad_ids: Iterable[int], on_batch: Callable[[int], None] = lambda count: None) -> None:
    """Bring these ads' readings up to date, and leave them for the publisher."""
    matcher = current_matcher()
    for read, done in read_batches(map(_jobs, batched(ad_ids, BATCH)), matcher):
        with transaction.atomic(using=CORE):
            ads = Ad.objects.select_for_update(no_key=True).filter(id__in=[ad_id for ad_id, _ in read]).order_by("id")
            # An ad that a capture changed meanwhile already has a newer reading.
            pending = {
                (ad_id, content): why for ad_id, content, why in ads.values_list("id", "content_hash", "pending")
            }
            rows = [
                {
                    "id": ad[0],
                    "packed_reading": result.packed_reading,
                    "read_with": read_with(matcher),
                    "pending": pending[ad] or "backfill",
                }
                for ad, result in zip(read, done, strict=True)
                if ad in pending
            ]
            update_rows(Ad, rows)
        on_batch(len(read))


def _jobs(ad_ids: Sequence[int]) -> tuple[list[tuple[int, int]], list[Job]]:
    ads = list(Ad.objects.filter(id__in=ad_ids))
    boards = Board.objects.in_bulk({ad.board_id for ad in ads})
    datasets = Dataset.objects.in_bulk({ad.dataset_id for ad in ads})
    jobs = []
    for ad in ads:
        origin = boards[ad.board_id] if ad.board_id else datasets[ad.dataset_id]
        jobs.append(Job(unpack(ad.packed_raw, RawAd), origin.neighbours, ad.revised_at, bytes(ad.packed_reading)))
    return [(ad.id, ad.content_hash) for ad in ads], jobs
