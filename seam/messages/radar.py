"""Recommendations, as Core delivers them. A list names nobody."""

from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Message, content_id
from seam.messages.facts import Profile
from seam.messages.roles import RoleCard
from seam.messages.search import Provenance

SCHEMA_VERSION = 1
LIST_LENGTH = 50


class Reason(Message, frozen=True, gc=False):
    kind: Literal["title", "feedback", "skills", "field", "level"]
    text: str


class Recommendation(RoleCard, frozen=True, kw_only=True):
    reasons: tuple[Reason, ...]


class RadarList(Message, frozen=True, kw_only=True):
    result_id: str
    request_key: str  # of the profile that it was made for, so an edge can tell that a newer list is coming
    provenance: Provenance
    roles: Annotated[tuple[Recommendation, ...], Meta(max_length=LIST_LENGTH)]

    def is_intact(self) -> bool:
        return self.result_id == list_id(self.request_key, self.provenance, self.roles)


def profile_key(profile: Profile) -> str:
    return content_id("req", SCHEMA_VERSION, profile)


def list_id(request_key: str, provenance: Provenance, roles: tuple[Recommendation, ...]) -> str:
    return content_id("res", request_key, provenance, roles)
