"""Reading a workspace's résumés."""

from contextlib import suppress

from seam.messages.base import NotFound, Unavailable
from seam.messages.search import Abilities
from zones.careervector.resumes.lexicon import current_matcher
from zones.careervector.resumes.models import Resume
from zones.careervector.resumes.skills import settle, stamp, stored
from zones.careervector.resumes.types import MAX_CUSTOM_SKILLS, MAX_SKILLS, ResumeDetail, ResumeSkill, ResumeSummary
from zones.careervector.workspaces.models import Workspace


def abilities(workspace: Workspace) -> Abilities | None:
    """Those of the active résumé."""
    active = workspace.resumes.filter(is_active=True).only("workspace", "skills", "read_with").order_by()[:1]
    if not active:
        return None
    skills = _skills(active[0])
    return Abilities(
        skills=tuple(sorted(skill.id for skill in skills if skill.id))[:MAX_SKILLS],
        phrases=tuple(sorted(skill.name for skill in skills if skill.custom))[:MAX_CUSTOM_SKILLS],
    )


def resumes(workspace: Workspace) -> tuple[ResumeSummary, ...]:
    """The newest first."""
    rows = workspace.resumes.defer("text").order_by("-created_at")
    return tuple(ResumeSummary(row.id, row.name, row.is_active, row.created_at, _skills(row)) for row in rows)


def resume(workspace: Workspace, resume_id: int) -> ResumeDetail:
    row = row_of(workspace, resume_id)
    skills = _skills(row)
    return ResumeDetail(row.id, row.name, row.is_active, row.created_at, skills, stored(row.removed), row.text)


def row_of(workspace: Workspace, resume_id: int) -> Resume:
    row = workspace.resumes.filter(pk=resume_id).first()
    if row is None:
        raise NotFound("There is no such résumé.")
    return row


def _skills(row: Resume) -> tuple[ResumeSkill, ...]:
    """After a new lexicon the text is read again, once. With Core down the stored skills serve."""
    with suppress(Unavailable, Resume.DoesNotExist):
        matcher = current_matcher()
        if row.read_with != stamp(matcher):
            row.refresh_from_db(fields=["text", "added", "removed", "read_with"])
            # An edit made in between wins: it has read the text with the new lexicon itself.
            unedited = Resume.objects.filter(pk=row.pk, added=row.added, removed=row.removed, read_with=row.read_with)
            settle(row, matcher)
            unedited.update(skills=row.skills, read_with=row.read_with)
    return stored(row.skills)
