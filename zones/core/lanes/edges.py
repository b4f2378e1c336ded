"""The named workers, and the edges that they call. config/wiring.py gives each its operations."""

from seam.dispatch import Caller, zones_serving
from seam.messages.lanes import Claim

FACTS, ERASURE, DELIVERY, AGGREGATES = "facts_worker", "erasure_worker", "delivery_worker", "aggregates_worker"


def each_edge(worker: str) -> list[Caller]:
    return [Caller(worker, zone) for zone in zones_serving(Claim)]
