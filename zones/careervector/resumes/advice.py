"""What a résumé suggests for the profile, and what to learn next. Of the text, Core sees a title and a town at most."""

from datetime import date
from functools import cache

from seam.messages.advice import (
    GOOD_MATCH,
    MAX_TITLE_LENGTH,
    FindTown,
    GetCommonSkills,
    GetLessons,
    GetOpened,
    GetSeniority,
    GetTitleWords,
    Lessons,
    TitleWords,
)
from seam.messages.base import Invalid
from seam.messages.roles import RoleCard
from seam.messages.search import GetCards, Search
from seam.messages.vocabulary import Seniority
from web.labels import value_label
from zones.careervector.core import core
from zones.careervector.resumes import queries
from zones.careervector.resumes.reading import titles
from zones.careervector.resumes.reading.outline import Line, outline
from zones.careervector.resumes.reading.towns import home_town
from zones.careervector.resumes.types import OpenedRoles, Proposal
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.queries import profile, wanted

COMMON_SKILLS_SHOWN = 12
ROLES_A_PAGE = 20


class NoResume(Invalid):
    pass


def proposal(workspace: Workspace, resume_id: int, *, today: date) -> Proposal:
    resume = queries.resume(workspace, resume_id)
    lines = outline(resume.text)
    headline = titles.headline(lines, title_words())
    title = titles.without_level(headline) if headline else None
    town = core(FindTown(name[:MAX_TITLE_LENGTH])) if (name := home_town(lines)) else None
    aim = title or next(iter(profile(workspace).titles), None)
    common = core(GetCommonSkills(aim[:MAX_TITLE_LENGTH])) if aim else ()
    decided = {skill.id for skill in (*resume.skills, *resume.removed)}
    return Proposal(
        title=title,
        place=town.label if town else None,
        seniority=_seniority(lines, headline, today) if headline else None,
        common_skills=tuple(skill for skill in common if skill.id not in decided)[:COMMON_SKILLS_SHOWN],
    )


def offers(workspace: Workspace, proposed: Proposal) -> list[tuple[str, str, str, str]]:
    """Each as the profile's field, a value, and the words for both. They go once the profile has the title."""
    current = profile(workspace)
    if proposed.title in current.titles:
        return []
    level = value_label("seniority", proposed.seniority) if proposed.seniority else ""
    every = [
        ("titles", proposed.title, "Title", proposed.title),
        ("places", proposed.place, "Place", proposed.place),
        ("seniority", proposed.seniority, "Only this level", level),
    ]
    return [
        (field, value, label, words)
        for field, value, label, words in every
        if value and words and value not in getattr(current, field)
    ]


def lessons(workspace: Workspace, *, threshold: int = GOOD_MATCH) -> Lessons:
    return core(GetLessons(_wanted(workspace), threshold))


def opened_roles(workspace: Workspace, skill: str, *, threshold: int = GOOD_MATCH, page: int = 1) -> OpenedRoles:
    search = _wanted(workspace)
    opened = core(GetOpened(search, skill, threshold, ROLES_A_PAGE, (page - 1) * ROLES_A_PAGE))
    cards: dict[str, RoleCard] = core(GetCards(opened.role_ids, search.abilities))
    return OpenedRoles(opened.name, opened.total, tuple(cards[id] for id in opened.role_ids if id in cards))


def _wanted(workspace: Workspace) -> Search:
    search = wanted(workspace)
    if search.abilities is None:
        raise NoResume("There is no active résumé to compare roles with. Add one first.")
    return search


@cache
def title_words() -> TitleWords:
    return core(GetTitleWords())


def _seniority(lines: list[Line], headline: str, today: date) -> Seniority | None:
    """The headline's own word, or that of the latest job if it is the same trade, or else the years worked."""
    latest = titles.latest_job(lines, title_words())
    same_trade = [latest] if latest and headline.split()[-1] in latest.split() else []
    stated = (core(GetSeniority(title)) for title in [headline, *same_trade])
    return next(filter(None, stated), None) or titles.level_by_years(lines, today.year)
