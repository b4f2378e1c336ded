"""Advice for a person. Like a search, a request carries no key, and holds skills, a job title or a town at most."""

from typing import Annotated

from msgspec import Meta

from seam.messages.base import Message, Request
from seam.messages.search import Search, Term
from seam.messages.vocabulary import Place, Seniority, SkillKind

MAX_TITLE_LENGTH = 80
GOOD_MATCH = 40  # percent; ads name many skills, and a résumé rarely has half of them

Short = Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]


class TitleWords(Message, frozen=True):
    """Folded words that job titles are made of, with which an edge tells a title from a name before it asks."""

    trades: frozenset[str]  # each names a job by itself
    others: frozenset[str]


class GetTitleWords(Request[TitleWords], frozen=True):
    operation = "advice.title_words"


class GetSeniority(Request[Seniority | None], frozen=True):
    operation = "advice.seniority"
    title: Short


class Town(Message, frozen=True):
    label: str
    place: Place


class FindTown(Request[Town | None], frozen=True):
    operation = "advice.town"
    name: Short


class CommonSkill(Message, frozen=True):
    id: str
    name: str
    kind: SkillKind
    percent: int  # of the roles with that title


class GetCommonSkills(Request[tuple[CommonSkill, ...]], frozen=True):
    """What open roles with a title ask for most, soft skills aside."""

    operation = "advice.common_skills"
    title: Short
    limit: Annotated[int, Meta(ge=1, le=200)] = 60


class Lesson(Message, frozen=True):
    """A missing skill. Of the wanted roles, `asked` name it, `required` require it, and it `opens` some."""

    id: str
    name: str
    kind: SkillKind
    opens: int
    asked: int
    required: int


class Lessons(Message, frozen=True):
    """A skill opens a role when it alone lifts the match to `threshold` percent. `matched` roles are there already."""

    threshold: int
    wanted: int
    matched: int
    skills: tuple[Lesson, ...]


class GetLessons(Request[Lessons], frozen=True):
    operation = "advice.lessons"
    search: Search
    threshold: Annotated[int, Meta(ge=1, le=100)] = GOOD_MATCH
    limit: Annotated[int, Meta(ge=1, le=50)] = 15


class Opened(Message, frozen=True):
    name: str  # the skill's
    total: int
    role_ids: tuple[str, ...]  # the newest first


class GetOpened(Request[Opened], frozen=True):
    """The roles behind a lesson's `opens`."""

    operation = "advice.opened"
    search: Search
    skill: Term
    threshold: Annotated[int, Meta(ge=1, le=100)] = GOOD_MATCH
    limit: Annotated[int, Meta(ge=1, le=1_000)] = 20
    offset: Annotated[int, Meta(ge=0)] = 0
