"""The way back to an edge."""

from seam.dispatch import Caller, zones_serving
from seam.messages.base import canonical
from seam.messages.lanes import Deliver, Outcome, batch_id
from seam.messages.radar import RadarList
from zones.core.lanes.edges import DELIVERY


def deliver(key: str, listing: RadarList, *, order: int) -> Outcome:
    """Hand a list to the edge that knows `key`. Repeating it is harmless, and a lower `order` never replaces a higher.

    Raises `Unavailable` when the edge is down, and `Invalid` when it refuses the list.
    """
    request = Deliver(
        privacy="pseudonymous_individual",
        purpose="recommendation",
        batch_id=batch_id(key, order, listing.result_id),
        key=key,
        order=order,
        result_id=listing.result_id,
        body=canonical(listing),
    )
    outcomes = (Caller(DELIVERY, zone)(request) for zone in zones_serving(Deliver))
    return next((outcome for outcome in outcomes if outcome != "unknown"), "unknown")
