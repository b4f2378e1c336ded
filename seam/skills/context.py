"""Whether the words around a doubtful match make it a skill."""

import re
from bisect import bisect_left
from enum import IntEnum

from msgspec import Struct

from seam.skills.lexicon import Alias, Skill

NEARBY = 120  # characters between a doubtful match and the term that confirms it

# These three share most of their tools, so each confirms the others.
_COMPUTING = frozenset({"software", "data", "it"})
_JOINERS = r"and|or|und|oder|et|ou|y|o|e|en|of|och|og|eller|plus|vs"
_LIST_GAP = re.compile(rf"[\s,;/|()·•+&*]*(?:(?:{_JOINERS})\b[\s/(]*){{0,2}}(?:(?:MS|Microsoft|Apache|Adobe) )?")
_PHRASE_END = re.compile(rf" ?(?:[,;:/|()·•\n.!]|\Z)| (?:[-–&+] |\d|(?:{_JOINERS}|is|are|required|preferred)\b)")
_TOOL_CUE = re.compile(
    r"(?:(?:proficien\w+|experienced?|expert(?:ise)?|skill(?:s|ed)|fluen\w+|familiar\w*|knowledge|command|mastery"
    r"|competen\w+|comfortable|written|programming|coding|erfahrung(?:en)?|kenntnisse|umgang|ma[iî]trise"
    r"|exp[ée]rience|experiencia|manejo|dominio|ervaring|kennis) (?:in|with|of|using|mit|de|d'|en|con|met|van)"
    r"|advanced|intermediate|microsoft|\bms) ?\Z",
    re.IGNORECASE,
)
_TOOL_NOUN = re.compile(
    r"[ -](?:skills?|experience|proficiency|expertise|knowledge|kenntnisse|users?|spreadsheets?|based|certifi\w+)\b",
    re.IGNORECASE,
)
_CODE_NOUN = re.compile(
    r"[ -](?:(?:back|front)[ -]?end |full[ -]?stack |software )?(?:develop(?:ers?|ment)|engineers?|programm\w+"
    r"|entwickl\w+|code(?:base)?|frameworks?|librar(?:y|ies)|language|scripts?|scripting|sdk|apps?|stack)\b",
    re.IGNORECASE,
)
_COMPOUND = re.compile(r"[&'’]\w|-(?!based|basiert|kenntnis|entwickl|develop|programm)\w| & [A-Z]\b", re.IGNORECASE)
_COMPOUND_HEAD = re.compile(r"(?:\w[-&'’]|\b[A-Z]\.)\Z")
_LABEL = re.compile(r"\b(?:[A-Z][a-z]+|series|class|type|grade|level|part|plan|hepatitis)(?: [A-Z][,/+]?)? \Z")
_SENTENCE_START = re.compile(r"(?:\A|[\n.!?:•])[\s\"“*-]*\Z")


class Doubt(IntEnum):
    NONE = 0
    WORD = 1  # an ambiguous alias, written as the skill is
    CASE = 2  # a name or an acronym without its capitals, which only a list of its kind confirms


class Found(Struct, gc=False):
    """A skill named at `text[start:end]`."""

    skill: Skill
    start: int
    end: int
    alias: Alias
    doubt: Doubt = Doubt.NONE


def confirmed(text: str, matches: list[Found]) -> list[Found]:
    """The matches, which are in order, without the doubtful ones that nothing confirms."""
    kept = [not match.doubt for match in matches]
    sure = [match for match in matches if not match.doubt]
    if len(sure) == len(matches):
        return matches
    starts = [match.start for match in sure]
    doubtful = [at for at, match in enumerate(matches) if match.doubt and not _is_part_of_a_word(text, match)]
    for at in doubtful:
        match = matches[at]
        if match.doubt is Doubt.WORD:
            place = bisect_left(starts, match.start)
            kept[at] = _stands_as_a_skill(text, match, sure[max(place - 4, 0) : place + 4])
    # A list is confirmed from either end: "python, go, rust" and "rust, go, python".
    allowed = set(doubtful)
    for step, order in ((-1, doubtful), (1, reversed(doubtful))):
        for at in order:
            other = at + step
            if not kept[at] and 0 <= other < len(matches):
                vouches = kept[other] or (other in allowed and _are_two_names(matches[at], matches[other]))
                kept[at] = vouches and _is_listed_with(text, matches[at], matches[other])
    return [match for match, keep in zip(matches, kept, strict=True) if keep]


def _are_two_names(one: Found, other: Found) -> bool:
    """Go and Rust, or Word and Excel, confirm each other. Two bare letters do not."""
    return (
        one.doubt is other.doubt is Doubt.WORD
        and one.skill.kind == other.skill.kind == "tool"
        and one.skill is not other.skill
        and one.end - one.start + other.end - other.start > 2
    )


def _share_a_field(one: Skill, other: Skill) -> bool:
    if any(field in other.fields for field in one.fields):
        return True
    return not _COMPUTING.isdisjoint(one.fields) and not _COMPUTING.isdisjoint(other.fields)


def _before(text: str, match: Found) -> str:
    return text[max(match.start - 32, 0) : match.start]


def _is_part_of_a_word(text: str, match: Found) -> bool:
    """R&D, C-suite, go-to-market and Series C."""
    if match.skill.kind == "knowledge" and match.doubt is Doubt.WORD and match.end - match.start > 3:
        return False
    if _COMPOUND.match(text, match.end) or _COMPOUND_HEAD.search(text[max(match.start - 3, 0) : match.start]):
        return True
    if match.end - match.start > 1:
        return False
    label = _LABEL.search(_before(text, match))
    return label is not None and not _CODE_NOUN.match(text, match.end) and not _TOOL_CUE.search(label[0])


def _stands_as_a_skill(text: str, match: Found, neighbours: list[Found]) -> bool:
    skill = match.skill
    near = any(
        other.start - match.end <= NEARBY
        and match.start - other.end <= NEARBY
        and other.skill is not skill
        and _share_a_field(skill, other.skill)
        for other in neighbours
    ) or any(other.skill is skill for other in neighbours)
    if skill.kind not in ("tool", "language"):
        return near
    if _TOOL_NOUN.match(text, match.end) and (near or match.end - match.start > 2):
        return True
    if _CODE_NOUN.match(text, match.end) and not _COMPUTING.isdisjoint(skill.fields):
        return True
    ends_phrase = _PHRASE_END.match(text, match.end)
    if not near:
        return bool(ends_phrase and _TOOL_CUE.search(_before(text, match)))
    # A capital at the start of a sentence proves nothing: "Go above and beyond with Python".
    return bool(ends_phrase) or not _SENTENCE_START.search(_before(text, match))


def _is_listed_with(text: str, match: Found, other: Found) -> bool:
    gap = (match.end, other.start) if match.start < other.start else (other.end, match.start)
    if gap[1] - gap[0] > 20 or not _share_a_field(match.skill, other.skill) or not _LIST_GAP.fullmatch(text, *gap):
        return False
    # In "Python and go the extra mile" the list ends before the verb.
    if match.start > other.start:
        return bool(_PHRASE_END.match(text, match.end)) or _is_among_tags(text, match, other)
    return text[slice(*gap)] != " " or match.end - match.start > 3 or _is_among_tags(text, match, other)


def _is_among_tags(text: str, match: Found, other: Found) -> bool:
    """A line of lower-case tags with only spaces between them: "docker go aws react"."""
    around = text[max(match.start - 80, 0) : match.start].rpartition("\n")[2]
    around += text[match.start : match.end + 80].partition("\n")[0]
    return around.islower() and other.skill.kind != "soft" and not re.search(r"[,;]|\b(?:and|to|the|we|you)\b", around)
