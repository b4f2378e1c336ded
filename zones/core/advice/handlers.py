from seam.dispatch import Handlers
from seam.messages.advice import FindTown, GetCommonSkills, GetLessons, GetOpened, GetSeniority, GetTitleWords
from zones.core.advice import lessons, queries
from zones.core.reading.facts import seniority_of

HANDLERS: Handlers = {
    GetTitleWords: lambda _: queries.title_words(),
    GetSeniority: lambda request: seniority_of(request.title),
    FindTown: queries.find_town,
    GetCommonSkills: queries.common_skills,
    GetLessons: lessons.lessons,
    GetOpened: lessons.opened,
}
