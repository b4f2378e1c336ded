"""Who answers what across the seam, and who may ask."""

from django.utils.crypto import salted_hmac

from config.stores import ZONES
from seam import dispatch
from seam.features import from_each_feature

_PUBLIC = ("search.*", "roles.*", "corpus.*", "lexicon.*")

# Each caller: the zones whose code may call by that name, and the only operations that it may use.
CALLERS = {
    "jobcache_app": (("jobcache_app", "web"), _PUBLIC),
    "careervector": (("careervector", "web"), (*_PUBLIC, "advice.*")),
    "facts_worker": (("core",), ("facts.*",)),
    "erasure_worker": (("core",), ("erasure.*",)),
    "delivery_worker": (("core",), ("lists.deliver",)),
    "aggregates_worker": (("core",), ("aggregates.*",)),
}


def wire() -> None:
    for zone in ZONES:
        for feature in from_each_feature(f"zones.{zone}", "handlers"):
            for request, handler in feature.HANDLERS.items():
                dispatch.register(zone, request, handler)
    for caller, (holders, operations) in CALLERS.items():
        credential = salted_hmac("seam.dispatch", caller, algorithm="sha256").hexdigest()
        dispatch.admit(caller, credential, operations, holders=holders)
