"""Putting ads through the whole path, and asking Core as an edge would."""

from django.utils import timezone

from seam.dispatch import Caller
from seam.messages.search import Filters, Search
from zones.core.capture.intake import store_ads
from zones.core.capture.models import Dataset
from zones.core.reading.types import RawAd
from zones.core.search.follower import publish_and_index

core = Caller("jobcache_app")


def ad(title, description="", **fields):
    """Each title gets an employer of its own, so that ads merge only when a test means them to."""
    return RawAd(title=title, description=description, **{"company": f"Firm {sum(title.encode())}", **fields})


def publish(*ads, dataset="tests", now=None):
    origin = Dataset.objects.get_or_create(name=dataset)[0]
    tally = store_ads(origin, ads, now=now or timezone.now())
    publish_and_index()
    return tally


def search(q="", *, filters=None, **options):
    return core(Search(q=q, filters=Filters(**filters or {}), **options)).results


def titles(q="", **options):
    return [role.title for role in search(q, **options).roles]
