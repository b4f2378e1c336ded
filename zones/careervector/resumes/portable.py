"""Résumés in a workspace's export."""

from datetime import datetime
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from seam.messages.base import Invalid
from zones.careervector.resumes.models import Resume
from zones.careervector.resumes.reading.limits import MAX_CHARACTERS
from zones.careervector.resumes.skills import stored
from zones.careervector.resumes.types import MAX_RESUMES, MAX_SKILLS, Name, ResumeSkill
from zones.careervector.workspaces.models import Workspace

Skills = Annotated[tuple[ResumeSkill, ...], Meta(max_length=2 * MAX_SKILLS)]


class SavedResume(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    text: Annotated[str, Meta(max_length=MAX_CHARACTERS)]
    active: bool
    created_at: Annotated[datetime, Meta(tz=True)]
    skills: Skills
    added: Skills
    removed: Skills


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    resumes: Annotated[tuple[SavedResume, ...], Meta(max_length=MAX_RESUMES)] = ()


def export(workspace: Workspace) -> Part:
    rows = workspace.resumes.order_by("created_at", "id")
    return Part(tuple(map(_saved, rows)))


def _saved(row: Resume) -> SavedResume:
    return SavedResume(
        row.name, row.text, row.is_active, row.created_at, *map(stored, (row.skills, row.added, row.removed))
    )


def restore(workspace: Workspace, part: Part) -> None:
    """Add the résumés that the workspace lacks. Each is read again with this server's lexicon when first used."""
    held = set(workspace.resumes.values_list("name", "text", "created_at"))
    new = [saved for saved in part.resumes if (saved.name, saved.text, saved.created_at) not in held]
    if len(held) + len(new) > MAX_RESUMES:
        raise Invalid(f"A workspace holds {MAX_RESUMES} résumés, and this file would bring it over. Delete some first.")
    for saved in new:
        if saved.active:
            workspace.resumes.update(is_active=False)
        lists = msgspec.to_builtins({"skills": saved.skills, "added": saved.added, "removed": saved.removed})
        workspace.resumes.create(
            name=saved.name, text=saved.text, is_active=saved.active, created_at=saved.created_at, **lists
        )
