"""Importing files, removing them again, and closing their ads in time."""

from collections.abc import Callable
from datetime import datetime
from itertools import count

from django.db.models import F

from zones.core.capture.ad_file import AdFile
from zones.core.capture.intake import IMPORT_LIFETIME, Tally, close_ads, store_ads
from zones.core.capture.models import Ad, Dataset
from zones.core.capture.origins import held, start_removal
from zones.core.reading.places import count_neighbours
from zones.core.search.follower import publish_and_index

BATCHES_A_ROUND = 4  # the first ads can be found at once; after that, fuller rounds cost less


def import_ads(ads: AdFile, *, name: str, now: datetime, on_batch: Callable[[Tally], None] | None = None) -> Tally:
    """Add a file's ads to the dataset of this name. Returns once they can be found."""

    batches = count()

    def publish(tally: Tally) -> None:
        if next(batches) % BATCHES_A_ROUND == 0:
            publish_and_index()
        if on_batch:
            on_batch(tally)

    for half_removed in Dataset.objects.filter(name=name, removing=True):
        remove_dataset(half_removed)
    dataset, _ = Dataset.objects.get_or_create(name=name)
    with held(dataset):
        dataset.neighbours, dataset.imported_at = count_neighbours(ads.locations.elements()), now
        dataset.save(update_fields=["neighbours", "imported_at"])
        tally = store_ads(dataset, ads, now=now, on_batch=publish)
    publish_and_index()
    return tally


def remove_dataset(dataset: Dataset) -> int:
    """Delete a dataset and return how many ads went with it. Roles that other ads back stay."""
    with held(dataset):
        removed = dataset.ads.count()
        start_removal(dataset)
        publish_and_index()
        dataset.delete()
    return removed


def close_expired_ads(*, now: datetime) -> int:
    due = Ad.objects.filter(expires_at__lte=now, withdrawn=False)
    stale = due.filter(expires_at=F("last_seen") + IMPORT_LIFETIME)
    return close_ads(stale, Ad.Closure.STALE, now=now) + close_ads(due, Ad.Closure.EXPIRED, now=now)
