"""Résumés and advice, as pages, the API and the export hold them."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from seam.messages.advice import CommonSkill
from seam.messages.roles import RoleCard
from seam.messages.vocabulary import Seniority, SkillKind

MAX_RESUMES = 20
MAX_SKILLS = 1_000
MAX_CUSTOM_SKILLS = 100
MAX_TERM_LENGTH = 80
MAX_NAME_LENGTH = 200

Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Terms = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=MAX_SKILLS)]


class ResumeSkill(Struct, frozen=True):
    """A custom skill is a phrase that the lexicon does not know. It has no id, and counts wherever an ad has it."""

    name: Name
    id: str | None = None
    kind: SkillKind | None = None
    custom: bool = False
    added: bool = False  # by the person, and not read from the text


class ResumeSummary(Struct, frozen=True):
    id: int
    name: str
    active: bool
    created_at: datetime
    skills: tuple[ResumeSkill, ...]


class ResumeDetail(ResumeSummary, frozen=True):
    """`removed` are the skills of the text that the person took off."""

    removed: tuple[ResumeSkill, ...]
    text: str


class ResumeList(Struct, frozen=True):
    resumes: tuple[ResumeSummary, ...]


class PastedResume(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    name: Name = ""


class ResumeChange(Struct, frozen=True, forbid_unknown_fields=True):
    """A field that is left out stays as it is."""

    name: Name | None = None
    active: bool | None = None


class SkillChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """Skills by name, any spelling or id."""

    add: Terms = ()
    remove: Terms = ()


class Proposal(Struct, frozen=True):
    """What a résumé suggests for the profile, and the skills that its title often needs but it does not name."""

    title: str | None
    place: str | None
    seniority: Seniority | None
    common_skills: tuple[CommonSkill, ...]


class OpenedRoles(Struct, frozen=True):
    """The wanted roles that one more skill would make good matches, the newest first."""

    skill: str
    total: int
    roles: tuple[RoleCard, ...]
