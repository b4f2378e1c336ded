"""Tools for the profile, searching, recommendations, skill gaps and mutes."""

from typing import Annotated, Any

import msgspec
from django.utils import timezone
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from seam.messages.advice import GOOD_MATCH, Lessons
from seam.messages.search import Sort
from web.mcp import roles
from web.mcp.roles import Brief, Facets, Limit, Offset, RoleFacts, RoleId, RolesFound, SearchFilters, WithText
from web.mcp.tools import Done, Toolbox, told
from zones.careervector.radar import operations as radar
from zones.careervector.radar.types import Feedback, State
from zones.careervector.resumes import advice
from zones.careervector.resumes import operations as resume_operations
from zones.careervector.resumes import queries as resumes
from zones.careervector.resumes.types import PastedResume, ResumeSummary, SkillChanges
from zones.careervector.searching import operations as searching
from zones.careervector.searching.queries import from_profile
from zones.careervector.workspaces import operations, queries
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.types import Muted, MuteKind, NewMute, Profile

TOOLS = Toolbox("finding", "")

RowId = Annotated[int, msgspec.Meta(ge=0, le=2**53)]
# The profile's fields with no defaults, so that one left out can be told from one that is cleared.
ProfileChange: Any = msgspec.defstruct(
    "ProfileChange",
    [(field.name, field.type | UnsetType, UNSET) for field in msgspec.structs.fields(Profile)],
    forbid_unknown_fields=True,
)


class ResumeLine(Struct, omit_defaults=True):
    """Only the active résumé is matched against roles, and only its skills are listed."""

    id: int
    name: str
    active: bool
    skills: tuple[str, ...] = ()


class Person(Struct):
    profile: Profile
    resumes: list[ResumeLine]


class Recommendations(Struct):
    """`state` says why there are none. With `updating` or the state waiting, ask again in a few seconds."""

    state: State
    total: int
    new: int
    updating: bool
    roles: list[Brief]


class MutePage(Struct):
    total: int
    mutes: list[Muted]


def _line(resume: ResumeSummary, *, skills: bool = True) -> ResumeLine:
    return ResumeLine(resume.id, resume.name, resume.active, tuple(s.name for s in resume.skills) if skills else ())


@TOOLS.tool("reads")
def get_profile(workspace: Workspace, /) -> Person:
    """What the person wants, and their résumés with the active one's skills."""
    return Person(queries.profile(workspace), [_line(each, skills=each.active) for each in resumes.resumes(workspace)])


@TOOLS.tool("destroys")
def update_profile(workspace: Workspace, /, body: ProfileChange) -> Profile:
    """Change what the person wants, which steers RADAR. Fields left out stay; a list replaces the old list. Places
    are towns, regions or countries by name, km is the distance around a town, and min_pay is yearly."""
    return operations.update_profile(workspace, **msgspec.to_builtins(body))


@TOOLS.tool("writes")
def add_resume(workspace: Workspace, /, body: PastedResume) -> ResumeLine:
    """Add a résumé as plain text and make it the active one. Returns the skills read from it."""
    resume_id = resume_operations.add_resume(workspace, body.text, name=body.name, now=timezone.now())
    return _line(resumes.resume(workspace, resume_id))


@TOOLS.tool("writes")
def change_skills(workspace: Workspace, /, resume_id: RowId, body: SkillChanges) -> ResumeLine:
    """Add skills to a résumé, or take them off it, by name. Its text stays as it is."""
    resume_operations.change_skills(workspace, resume_id, add=body.add, remove=body.remove)
    return _line(resumes.resume(workspace, resume_id))


@TOOLS.tool("reads")
def search_roles(
    workspace: Workspace,
    /,
    filters: SearchFilters,
    profile: Annotated[bool, told("Start from the profile's titles and limits; other inputs replace them.")] = False,
    sort: Sort | None = None,
    facets: Facets = (),
    limit: Limit = 10,
    offset: Offset = 0,
) -> RolesFound:
    """Search open roles, each with its match against the active résumé, without what is muted. Put the job title or
    skill in q, and places in country, city or near. This becomes the workspace's latest search."""
    given = from_profile(workspace, filters) if profile else filters
    asked = roles.search_of(given, sort=sort, limit=limit, offset=offset, facets=facets)
    found = searching.search(workspace, asked, now=timezone.now())
    stale = f"Searching is unavailable, so this is a stored copy from {found.at:%Y-%m-%d %H:%M} UTC."
    return roles.roles_found(found.answer, stale if found.degraded else "")


@TOOLS.tool("reads")
def get_role(workspace: Workspace, /, id: RoleId, text: WithText = False) -> RoleFacts:
    """One role: its summary, its terms, where to apply, and every skill that the person has or lacks."""
    return roles.role_facts(searching.open_role(workspace, id), text=text)


@TOOLS.tool("reads")
def get_radar(
    workspace: Workspace,
    /,
    limit: Limit = 10,
    new: Annotated[bool, told("Only roles that no earlier visit showed.")] = False,
) -> Recommendations:
    """RADAR: roles recommended from the profile, the résumé and earlier feedback, best first, each with reasons."""
    found = radar.visit(workspace, now=timezone.now(), limit=limit, only_new=new)
    listed = [replace(roles.brief(role), reasons=tuple(why.text for why in role.reasons)) for role in found.roles]
    return Recommendations(found.state, found.total, found.new, found.updating, listed)


@TOOLS.tool("writes")
def give_feedback(workspace: Workspace, /, body: Feedback) -> Done:
    """Teach RADAR what the person did with a role from a search or from RADAR. picked is taking a closer look, saved
    and applied also put it in the tracker, and dismissed takes it out of RADAR. undone takes that back."""
    radar.give_feedback(workspace, body, now=timezone.now())
    return Done()


@TOOLS.tool("reads")
def skill_gaps(
    workspace: Workspace,
    /,
    threshold: Annotated[int, told("The percentage of a good match.", ge=1, le=100)] = GOOD_MATCH,
) -> Lessons:
    """What to learn: the missing skills that would each turn the most wanted roles into good matches."""
    return advice.lessons(workspace, threshold=threshold)


@TOOLS.tool("reads")
def list_mutes(
    workspace: Workspace, /, kind: MuteKind | None = None, limit: Limit = 20, offset: Offset = 0
) -> MutePage:
    """The muted roles, companies and words, newest first."""
    mutes = [each for each in queries.muted(workspace) if kind in (None, each.kind)]
    return MutePage(len(mutes), mutes[offset : offset + limit])


@TOOLS.tool("writes")
def mute(workspace: Workspace, /, body: NewMute) -> Muted:
    """Keep a role (by id), a company (by name), or every ad with a word or phrase out of all lists."""
    return operations.mute(workspace, body, now=timezone.now())


@TOOLS.tool("writes")
def unmute(workspace: Workspace, /, mute_id: RowId) -> Done:
    """Undo a mute, by its id from list_mutes."""
    operations.unmute(workspace, mute_id)
    return Done()
