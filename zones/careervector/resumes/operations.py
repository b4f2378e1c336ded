"""Changes to a workspace's résumés."""

from collections.abc import Iterable
from datetime import datetime

from seam.messages.base import Invalid
from web.labels import one_line
from zones.careervector.facts import note_profile
from zones.careervector.resumes.lexicon import current_matcher
from zones.careervector.resumes.models import Resume
from zones.careervector.resumes.queries import row_of
from zones.careervector.resumes.reading.apart import resume_text
from zones.careervector.resumes.skills import settle
from zones.careervector.resumes.types import MAX_NAME_LENGTH, MAX_RESUMES
from zones.careervector.workspaces.models import EDGE, Workspace


def add_resume(workspace: Workspace, content: bytes | str, *, name: str = "", now: datetime) -> int:
    """Read a file or pasted text, and make it the active résumé. What cannot be read is refused before any write."""
    text = resume_text(content)
    name = one_line(name, MAX_NAME_LENGTH) or f"Résumé of {now.day} {now:%B %Y}"
    resume = Resume(workspace=workspace, name=name, text=text, is_active=True, created_at=now)
    settle(resume, current_matcher())
    with EDGE.atomic():
        EDGE.lock(workspace)
        if workspace.resumes.count() >= MAX_RESUMES:
            raise Invalid(f"A workspace holds {MAX_RESUMES} résumés. Delete one first.")
        workspace.resumes.update(is_active=False)
        resume.save(force_insert=True)
        note_profile(workspace)
    return resume.id


@EDGE.atomic()
def change_resume(workspace: Workspace, resume_id: int, *, name: str | None = None, active: bool | None = None) -> None:
    EDGE.lock(workspace)
    resume = row_of(workspace, resume_id)
    if name is not None:
        resume.name = one_line(name, MAX_NAME_LENGTH)
        if not resume.name:
            raise Invalid("A résumé needs a name.")
    if active:
        workspace.resumes.update(is_active=False)
    resume.is_active = resume.is_active if active is None else active
    resume.save(update_fields=["name", "is_active"])
    note_profile(workspace)


@EDGE.atomic()
def change_skills(workspace: Workspace, resume_id: int, *, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
    EDGE.lock(workspace)
    resume = row_of(workspace, resume_id)
    settle(resume, current_matcher(), add=add, remove=remove)
    resume.save(update_fields=["added", "removed", "skills", "read_with"])
    note_profile(workspace)


@EDGE.atomic()
def delete_resume(workspace: Workspace, resume_id: int) -> None:
    """If it was the active one, the newest of the rest takes over."""
    EDGE.lock(workspace)
    resume = row_of(workspace, resume_id)
    resume.delete()
    if resume.is_active:
        workspace.resumes.filter(pk__in=workspace.resumes.order_by("-created_at")[:1]).update(is_active=True)
        note_profile(workspace)
