"""The job title that a résumé leads with. Only words known to make up titles are taken, so a name never is."""

import re
from collections.abc import Iterator

from seam.messages.advice import MAX_TITLE_LENGTH, TitleWords
from seam.messages.vocabulary import Seniority
from seam.skills.spelling import fold
from zones.careervector.resumes.reading.outline import Line, Part

JOB_NOUNS = frozenset(
    """accountant administrator adviser advisor agent aide analyst architect assistant associate attendant auditor
    bookkeeper buyer cashier ceo cfo chef clerk coach consultant controller coo coordinator counsel counselor courier
    cto designer developer director dispatcher driver editor educator electrician engineer executive generalist guard
    head inspector instructor intern lead lecturer manager marketer mechanic nurse officer operator owner paralegal
    partner pharmacist physician planner practitioner president producer professor programmer receptionist recruiter
    representative researcher scientist secretary specialist strategist supervisor teacher technician technologist
    tester therapist trainer tutor vp worker writer""".split()  # noqa: SIM905
)
_LEVELS = frozenset({"senior", "sr", "junior", "jr", "principal", "staff", "lead", "intern", "trainee", "graduate"})
_QUALIFIERS = _LEVELS | {"registered", "certified", "licensed", "public", "chief", "vice", "intensive", "applications"}
_JOINING = frozenset({"of", "and", "the", "for", "in", "at", "to", "a", "de", "on", "as"})
_SEGMENTS = re.compile(r"[,|•·();:]|(?<=\w{3})/| [-–—]+ |\. | (?:at|@|&) ")
_YEAR = r"(?:19|20)\d\d"
_ONGOING = r"present|current|now|today|ongoing|heute"
_PERIOD = re.compile(
    rf"({_YEAR})(?:-\d\d){{0,2}} ?(?:[-–—]+|to|until) ?(?:[\w.]{{1,10}}[ /])?({_YEAR}|{_ONGOING})", re.IGNORECASE
)
_LONGEST_TITLE = 5  # words
_LONGEST_JOB_LINE = 110


def segments(line: str) -> list[str]:
    return [segment.strip() for segment in _SEGMENTS.split(line)]


def is_job_line(text: str) -> bool:
    """Short, and no sentence or bullet: it could hold a job's title, employer, town or dates."""
    words = text.split()
    if not words or len(text) > _LONGEST_JOB_LINE or not (text[0].isalnum() or text[0] == "■") or text[0].islower():
        return False
    return sum(word.islower() and word not in _JOINING for word in words) <= (2 if re.search(_YEAR, text) else 1)


def headline(lines: list[Line], known: TitleWords) -> str | None:
    """What the person calls themself, or else their latest job, or else what their summary names."""
    return _first(lines, "top", known) or latest_job(lines, known) or _first(lines, "summary", known)


def latest_job(lines: list[Line], known: TitleWords) -> str | None:
    return _first([line for line in lines if is_job_line(line.text)], "work", known)


def without_level(title: str) -> str:
    """The profile holds seniority apart. "Staff Nurse" and "Team Lead" would not survive losing a word."""
    words = title.split()
    while len(words) > 1 and fold(words[0]).strip() in _LEVELS - ({"staff"} if len(words) == 2 else set()):
        words.pop(0)
    if len(words) > 1 and words[-1].lower() == "intern":
        words.pop()
    return " ".join(words)


def level_by_years(lines: list[Line], this_year: int) -> Seniority | None:
    """From the years that the jobs cover, each counted once."""
    periods = [period.groups() for line in lines if line.part == "work" for period in _PERIOD.finditer(line.text)]
    years = {year for start, end in periods for year in range(int(start), int(end) if end.isdigit() else this_year)}
    if not periods:
        return None
    return "entry" if len(years) < 2 else "mid" if len(years) < 8 else "senior"


def _first(lines: list[Line], part: Part, known: TitleWords) -> str | None:
    for line in [line for line in lines if line.part == part][:12]:
        if titles := [title for segment in segments(line.text[:300]) for title in _titles(segment, known)]:
            best = next((title for title in titles if " " in title), titles[0])
            return " ".join(map(_capitalised, best.split()))[:MAX_TITLE_LENGTH]
    return None


def _capitalised(word: str) -> str:
    if word.lower() in _JOINING:
        return word.lower()
    return word.title() if word.islower() or (word.isupper() and len(word) > 4) else word


def _titles(segment: str, known: TitleWords) -> Iterator[str]:
    words = segment.rstrip(".").split()
    keys = [fold(word).split() for word in words]
    fits = [bool(key) and key[0] not in _JOINING and all(_is_known(each, known) for each in key) for key in keys]
    is_noun = [fit and (key[-1] in JOB_NOUNS or key[-1] in known.trades) for fit, key in zip(fits, keys, strict=True)]
    for at in range(len(words)):
        if not is_noun[at] or any(is_noun[at + 1 : _reach(fits, at, 1) + 1]):
            continue
        start, end = _reach(fits, at, -1), at
        if keys[at + 1 : at + 2] == [["of"]] and (last := _reach(fits, at + 1, 1)) > at + 1:
            end = last
        # One word inside a longer name is a surname or a firm: "Mary Baker", "Head Code Ninja".
        is_alone = all(not word[0].isupper() or _is_date(word) for word in words[:start] + words[end + 1 :])
        if end > start or (keys[at][-1] not in ("head", "lead") and (is_alone or words[at].islower())):
            yield " ".join(words[start : end + 1])


def _is_date(word: str) -> bool:
    return bool(re.fullmatch(rf"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\.?|{_ONGOING}", word.lower()))


def _is_known(word: str, known: TitleWords) -> bool:
    return word in known.others or word in JOB_NOUNS or word in _QUALIFIERS


def _reach(fits: list[bool], at: int, step: int) -> int:
    """The farthest word that is joined to this one by words of titles."""
    for _ in range(_LONGEST_TITLE - 1):
        if not (0 <= at + step < len(fits) and fits[at + step]):
            break
        at += step
    return at
