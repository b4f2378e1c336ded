"""Who answers what across the seam, and who may ask."""

from django.utils.crypto import salted_hmac

from seam import dispatch
from seam.messages.roles import GetCorpusState, GetRole
from seam.messages.search import FindSimilar, Search, Suggest

_FAST_LANE = (Search, Suggest, FindSimilar, GetRole, GetCorpusState)

CALLERS = {"jobcache_app": _FAST_LANE}


def wire() -> None:
    from zones.core.handlers import HANDLERS

    for request, handler in HANDLERS.items():
        dispatch.register("core", request, handler)
    for caller, operations in CALLERS.items():
        dispatch.admit(caller, salted_hmac("seam.dispatch", caller, algorithm="sha256").hexdigest(), operations)
