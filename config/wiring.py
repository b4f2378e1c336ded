"""Who answers what across the seam, and who may ask."""

from django.utils.crypto import salted_hmac

from config.stores import ZONES
from seam import dispatch
from seam.features import from_each_feature

_PUBLIC_READS = ("search.*", "roles.*", "corpus.*", "lexicon.*")

# Each caller, with the only operations that it may use.
CALLERS = {
    "jobcache_app": _PUBLIC_READS,
    "careervector": (*_PUBLIC_READS, "advice.*"),
    # Core's workers, which call the edges.
    "facts_worker": ("facts.*",),
    "erasure_worker": ("erasure.*",),
    "delivery_worker": ("lists.deliver",),
    "aggregates_worker": ("aggregates.*",),
}


def wire() -> None:
    for zone in ZONES:
        for feature in from_each_feature(f"zones.{zone}", "handlers"):
            for request, handler in feature.HANDLERS.items():
                dispatch.register(zone, request, handler)
    for caller, operations in CALLERS.items():
        dispatch.admit(caller, salted_hmac("seam.dispatch", caller, algorithm="sha256").hexdigest(), operations)
