"""The skills that a résumé shows, without those that a name, an employer, a school or a hobby only sounds like."""

import re
from collections.abc import Iterator

from seam.skills.lexicon import Skill
from seam.skills.matcher import Found, Matcher
from seam.skills.spelling import fold
from zones.careervector.resumes.reading.outline import Line, outline
from zones.careervector.resumes.reading.titles import JOB_NOUNS, is_job_line, segments

VERSION = 1

_NAME = r"[A-Z][\w'’.-]{0,30}"
_SCHOOL = re.compile(
    rf"\b(?:(?:{_NAME} ){{1,3}}(?:University|College|Institute|School|Academy)|University|College|Institute|School"
    rf"|Faculty)\b(?: (?:of|for) {_NAME}(?: (?:and |& )?{_NAME}){{0,2}})?"
)
_STREET = re.compile(rf"\b\d{{1,5}} (?:{_NAME} ){{1,3}}(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Way|Blvd|Court)\b")
_PASTIME = re.compile(r"\b(?:enjoys?|(?:spare|free) time|hobbies)\b[^.\n]{0,200}")
_LOOKALIKE = re.compile(r"\bSpring,? (?:of )?(?:19|20)\d\d|(?<=Windows) [\w/]{0,30}XP\b")
_SUBJECT = re.compile(r"\b(?:I|we|to|who|that|can)(?: \w+)? \Z")
_CONTACT = re.compile(r"\w@\w|://|\d{3}[ .)-]+\d{3}|\b\d{5}\b|^(?:address|location|e-?mail|phone)\b", re.IGNORECASE)
_LINK_LABEL = re.compile(r"\b(?:GitHub|GitLab|LinkedIn|Twitter|Instagram|Facebook|Skype)\b", re.IGNORECASE)
_DATED = re.compile(r"\b(?:19|20)\d\d\b")
_ITEMS = re.compile(r"[,;|•·:()]| and |^[-*] ")
_DUTY = re.compile(r"[\w ]{1,20}:|[A-Z][a-z]+ [a-z]{3}\D*$")  # "Stack: Go", "Managed payroll"
_LIST = 3  # this many skills beside a job's dates are its tools, and not its employer
_FULL_LINE = 60


def skills_in(text: str, matcher: Matcher) -> list[Skill]:
    """Each once, in the order of the résumé, those of its own list first."""
    lines = outline(text)
    kept = [_telling_words(lines, at, matcher) for at in range(len(lines))]
    listed = [words for line, words in zip(lines, kept, strict=True) if line.part == "skills"]
    skills = list(_found(_unwrapped(listed), matcher))
    # In a list of skills, "Go" or "Excel" needs nothing beside it to confirm it.
    skills += [skill for line in listed for item in _ITEMS.split(line) if (skill := _named(item.strip(), matcher))]
    skills += _found(_unwrapped(kept), matcher)
    return list({skill.id: skill for skill in skills}.values())


def _found(text: str, matcher: Matcher) -> Iterator[Skill]:
    for found in matcher.find(text):
        written = text[found.start : found.end]
        if found.skill.kind == "tool" and found.is_everyday_word and _is_verb(text, found):
            continue
        # "AWS EC2" names AWS too.
        if (maker := matcher.lookup(written.partition(" ")[0])) and maker.id in found.skill.broader:
            yield maker
        yield found.skill


def _is_verb(text: str, found: Found) -> bool:
    return text[found.start].islower() and bool(_SUBJECT.search(text[max(found.start - 16, 0) : found.start]))


def _named(item: str, matcher: Matcher) -> Skill | None:
    return matcher.lookup(item) if 0 < len(item) <= 40 and (len(item) > 1 or item.isupper()) else None


def _telling_words(lines: list[Line], at: int, matcher: Matcher) -> str:
    part, text = lines[at]
    if part == "name" and not any(line.part not in ("name", "top") or _CONTACT.search(line.text) for line in lines):
        return text  # with no heading and no contact details, this is a bare list and its first line is no name
    if part in ("name", "aside") or (part == "contact" and len(text) < _FULL_LINE):
        return ""
    if part in ("top", "contact") and at < 12 and len(text) < 4 * _FULL_LINE and _is_contact(text, len(lines)):
        return ""
    if part == "work" and _heads_a_job(lines, at) and not _lists_tools(text, matcher):
        return ", ".join(segment for segment in segments(text) if JOB_NOUNS.intersection(fold(segment).split()))
    for pattern in (_STREET, _PASTIME, _LOOKALIKE, *([] if part == "skills" else [_SCHOOL])):
        text = pattern.sub(";", text)
    return text


def _is_contact(text: str, line_count: int) -> bool:
    is_links = _LINK_LABEL.search(text) and len(_LINK_LABEL.sub("", text).split()) < 3
    return line_count > 3 and bool(_CONTACT.search(text) or is_links)


def _heads_a_job(lines: list[Line], at: int) -> bool:
    """A job's title, employer and town stand on the line of its dates, or close by."""
    if not is_job_line(lines[at].text) or _DUTY.match(lines[at].text):
        return False
    return any(_DATED.search(line.text) and is_job_line(line.text) for line in lines[max(at - 2, 0) : at + 3])


def _lists_tools(text: str, matcher: Matcher) -> bool:
    count = len(matcher.find(text))
    return count >= _LIST or count == len(segments(text)) > 1


def _unwrapped(lines: list[str]) -> str:
    """A page breaks lines anywhere, even inside "machine learning"."""
    ends = [" " if len(line) >= _FULL_LINE and line[-1].isalpha() else "\n" for line in lines]
    return "".join(line + end for line, end in zip(lines, ends, strict=True))
