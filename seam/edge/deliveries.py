"""Taking a list from Core's recommender."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Protocol, TypeVar

import msgspec
from django.utils import timezone

from seam.edge import snapshots
from seam.edge.lane_models import Standing
from seam.edge.models import Key, Participant
from seam.edge.tables import Edge
from seam.messages.base import Invalid, NotFound, canonical
from seam.messages.lanes import Deliver, Outcome, batch_id

KIND = "radar"


class Listing(Protocol):
    @property
    def result_id(self) -> str: ...

    def is_intact(self) -> bool: ...


ListingT = TypeVar("ListingT", bound=Listing)


@dataclass(frozen=True)
class Receiver(Generic[ListingT]):
    """The handler of `Deliver`, for an edge that shows lists of one closed type. A snapshot's body is that, as JSON."""

    edge: Edge[Any]
    listing: type[ListingT]
    role_ids: Callable[[ListingT], Collection[str]]
    schema_version: int

    def __call__(self, request: Deliver) -> Outcome:
        listing = self._verify(request)
        participant = self._owner(request.key)
        if participant is None:
            return "unknown"
        try:
            with self.edge.atomic():
                self.edge.lock(participant)
                if self._owner(request.key) is None:  # learning was turned off while we waited
                    return "unknown"
                return self._commit(participant, request, listing, timezone.now())
        except NotFound:
            return "unknown"

    def _verify(self, request: Deliver) -> ListingT:
        if request.batch_id != batch_id(request.key, request.order, request.result_id):
            raise Invalid("The delivery does not match its batch id.")
        try:
            listing = msgspec.json.decode(request.body, type=self.listing)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise Invalid(f"The delivery is no known list: {error}.") from None
        if listing.result_id != request.result_id or not listing.is_intact() or canonical(listing) != request.body:
            raise Invalid("The delivery's bytes do not match its result id.")
        return listing

    def _owner(self, key: str) -> Participant | None:
        row = self.edge.rows(Key).filter(value=key).first() or self.edge.rows(Standing).filter(next_key=key).first()
        return row and self.edge.participant(pk=row.participant_id)

    def _commit(self, participant: Participant, request: Deliver, listing: ListingT, now: datetime) -> Outcome:
        keys = self.edge.rows(Key, participant).values_list("value", flat=True)
        names = (str(participant.pk), participant.pk.hex, request.key, *keys)
        if any(name.encode() in request.body for name in names):
            raise Invalid("The delivery carries an identity.")
        pointer = snapshots.pointer(self.edge, participant, KIND)
        if pointer and pointer.sequence >= request.order:
            return "repeated" if pointer.result_id == request.result_id else "superseded"
        content = snapshots.Content(
            result_id=request.result_id, request_key="", schema_version=self.schema_version, body=request.body, at=now
        )
        roles = self.role_ids(listing)
        snapshots.commit(self.edge, participant, content, kind=KIND, sequence=request.order, role_ids=roles)
        return "delivered"
