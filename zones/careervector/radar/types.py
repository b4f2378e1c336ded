from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from seam.messages.facts import RoleId
from seam.messages.radar import Recommendation
from seam.messages.search import Facet, FacetName, Provenance

MAX_DISMISSALS = 50_000

State = Literal["ready", "waiting", "no_profile", "no_roles", "learning_off"]


class Recommended(Recommendation, frozen=True, kw_only=True):
    """`new` marks a role that no earlier visit showed."""

    new: bool


class Radar(Struct, frozen=True, kw_only=True):
    """Recommended roles, best first. With `updating`, a list for a changed profile is on its way.

    With `degraded`, the stored list could not be checked for closed roles.
    """

    state: State
    result_id: str
    total: int = 0
    new: int = 0
    roles: tuple[Recommended, ...] = ()
    facets: dict[FacetName, Facet] = {}
    provenance: Provenance | None = None
    listed_at: datetime | None = None
    updating: bool = False
    degraded: bool = False


class Feedback(Struct, frozen=True, forbid_unknown_fields=True):
    """`picked` is opening the role. `saved` and `applied` put it in the tracker."""

    role_id: RoleId
    kind: Literal["picked", "saved", "applied", "dismissed"]
    undone: bool = False


class Dismissed(Struct, frozen=True, forbid_unknown_fields=True):
    role_id: RoleId
    title: Annotated[str, Meta(max_length=1_000)]
    company: Annotated[str, Meta(max_length=1_000)]
    at: Annotated[datetime, Meta(tz=True)]


class Dismissals(Struct, frozen=True, forbid_unknown_fields=True):
    dismissed: Annotated[tuple[Dismissed, ...], Meta(max_length=MAX_DISMISSALS)] = ()
