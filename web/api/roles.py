"""Searches and roles as the API gives them."""

from datetime import datetime
from typing import Literal

import msgspec
from msgspec.structs import asdict, replace

from seam.messages.document import BlockKind
from seam.messages.roles import Event, RoleCard, RoleDetail
from seam.messages.search import Provenance, Results, SearchAnswer, Suggestion
from seam.messages.vocabulary import Evidence, SkillKind


class SearchResults(Results, frozen=True, kw_only=True):
    """A page of roles, with the exact total and the counts of each filter."""

    result_id: str
    request_key: str
    provenance: Provenance
    meaning: Literal["ready", "preparing", "off"]


class TextBlock(msgspec.Struct):
    """A heading, paragraph or list item, at `text[start:end]`."""

    kind: BlockKind
    start: int
    end: int


class TextLink(msgspec.Struct):
    url: str
    start: int
    end: int


class SkillMention(msgspec.Struct):
    """One naming of a skill. `start` and `end` count code points of the role's `text`."""

    id: str
    name: str
    kind: SkillKind
    start: int
    end: int
    required: bool
    text: str


class Role(RoleCard, frozen=True, kw_only=True):
    """A role with its whole text, all of its ads, its history, and the words behind each fact."""

    text: str
    blocks: list[TextBlock]
    links: list[TextLink]
    mentions: list[SkillMention]
    evidence: tuple[Evidence, ...]
    history: tuple[Event, ...]
    last_checked: datetime


class Roles(msgspec.Struct):
    roles: tuple[RoleCard, ...]


class Suggestions(msgspec.Struct):
    suggestions: tuple[Suggestion, ...]


def search_results(answer: SearchAnswer) -> SearchResults:
    return SearchResults(
        result_id=answer.result_id,
        request_key=answer.request_key,
        provenance=answer.provenance,
        meaning=answer.meaning,
        **asdict(answer.results),
    )


def whole_role(detail: RoleDetail) -> Role:
    text = detail.document.text
    return Role(
        **asdict(replace(detail.card, ads=detail.ads)),
        text=text,
        blocks=[TextBlock(**asdict(block)) for block in detail.document.blocks],
        links=[TextLink(**asdict(link)) for link in detail.document.links],
        mentions=[SkillMention(**asdict(m), text=text[m.start : m.end]) for m in detail.mentions],
        evidence=detail.evidence,
        history=detail.history,
        last_checked=detail.last_checked,
    )
