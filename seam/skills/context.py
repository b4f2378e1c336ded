"""Whether the words around a doubtful match make it a skill."""

import re
from functools import lru_cache
from itertools import compress, zip_longest

from msgspec import Struct

from seam.skills.lexicon import Alias, Skill

NEARBY = 120  # characters between a doubtful match and the term that confirms it
_WIDEST_GAP = 20  # between two names in a list

# These three share most of their tools, so each confirms the others.
COMPUTING = frozenset({"software", "data", "it"})
# Ambiguous only as verbs, which take no capital inside a sentence.
_VERBS = frozenset({"Excel", "React"})
_JOINERS = r"and|or|und|oder|et|ou|y|o|e|en|of|och|og|eller|plus|vs"
_LIST_GAP = re.compile(rf"[\s,;/|()·•+&*]*(?:(?:{_JOINERS})\b[\s/(]*){{0,2}}(?:(?:MS|Microsoft|Apache|Adobe) )?")
_PHRASE_END = re.compile(rf" ?(?:[,;:/|()·•\n.!]|\Z)| (?:[-–&+] |\d|(?:{_JOINERS}|is|are|would|required|preferred)\b)")
_TOOL_CUE = re.compile(
    r"(?:proficien\w+|experienced?|expert(?:ise)?|skill(?:s|ed)|fluen\w+|familiar\w*|knowledge|command|mastery"
    r"|competen\w+|background|degree|comfortable|confiden\w+|written|programming|coding"
    r"|erfahrung(?:en)?|kenntnisse|umgang|ma[iî]trise"
    r"|exp[ée]rience|experiencia|manejo|dominio|ervaring|kennis)\Z"
)
_LINKS = frozenset({"in", "with", "of", "using", "mit", "de", "d'", "en", "con", "met", "van"})
_LEVELS = ("advanced", "intermediate", "microsoft", " ms", "\nms", "(ms", "/ms")
# Leads into a list of subjects, which may be of any fields: "a degree in law, economics or".
_SUBJECT_CUE = re.compile(
    r"\b(?:degrees?|education|background|major|diploma|master['’]?s?|bachelor['’]?s?|[bm]\.?sc?\.?|ph\.?d\.?"
    r"|experience|knowledge|expertise|understanding)(?: \w+ly)?\Z"
)
_SUBJECT_LIST = re.compile(r" (?:in|within|of)(?= (?:(?:[\w-]++ )?[\w-]++(?:,? or |,? and |, | ?/ ?))*\Z)")
_SUBJECT_NOUN = re.compile(r" (?:experience|background|degree|knowledge|expertise)\b(?! (?:for|to|that|checks?)\b)")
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
_WORD_BEFORE = re.compile(r"\b[a-z]+ \Z")
_BEFORE_A_NOUN = re.compile(r"\b(?:in|with|of|on|using|use|know|and|or|including) \Z")
_WORD_AFTER = re.compile(r" [a-z]")
_NAME_BEFORE = re.compile(r"\w,? (?!Senior |Junior |Lead )[A-Z][a-z]+ \Z")
_NAME_AFTER = re.compile(r" [A-Z][a-z]")
_CLOSING = re.compile(r" ?\)")
_TAIL = re.compile(
    r" (?:best practices|practices|principles|methodolog(?:y|ies)|techniques|technologies|tools|tooling|toolset"
    r"|frameworks?|ecosystem|environments|architecture|processes|patterns|standards|certifications?|systems|administration)\b"
)
_HEADS = (" modern ", "Modern ")
_SENTENCE_START = re.compile(r"(?:\A|[\n.!?:•])[\s\"“*-]*\Z")


class Doubt:
    """Plain integers, because reading an enum's member costs as much as a check."""

    NONE = 0
    WORD = 1  # an ambiguous alias, written as the skill is
    CASE = 2  # a name or an acronym without its capitals, which only a list of its kind confirms


class Found(Struct, gc=False):
    """A skill named at `text[start:end]`."""

    skill: Skill
    start: int
    end: int
    alias: Alias
    doubt: int = Doubt.NONE

    @property
    def is_everyday_word(self) -> bool:
        """The span is an ambiguous alias, with no word such as "tools" after it."""
        return self.alias.ambiguous and self.end - self.start <= len(self.alias.text) + 1


def confirmed(text: str, matches: list[Found]) -> list[Found]:
    """The matches, which are in order, without the doubtful ones that nothing confirms."""
    sure = [match for match in matches if not match.doubt]
    kept = [True] * len(matches)
    unconfirmed = []
    passed = 0
    for at, match in enumerate(matches):
        if not match.doubt:
            passed += 1
        elif (
            match.doubt == Doubt.CASE
            or not _stands_as_a_skill(text, match, sure[passed - 4 if passed > 4 else 0 : passed + 4])
            or _is_part_of_a_word(text, match)
        ):
            kept[at] = False
            unconfirmed.append(at)
    # A list is confirmed from either end: "python, go, rust" and "rust, go, python".
    for at in unconfirmed:
        if at and matches[at].start - matches[at - 1].end <= _WIDEST_GAP:
            kept[at] = _is_vouched_for(text, matches, at, at - 1, kept[at - 1])
    for at in reversed(unconfirmed):
        if not kept[at] and at + 1 < len(matches) and matches[at + 1].start - matches[at].end <= _WIDEST_GAP:
            kept[at] = _is_vouched_for(text, matches, at, at + 1, kept[at + 1])
    return list(compress(matches, kept))


def _is_vouched_for(text: str, matches: list[Found], at: int, beside: int, is_confirmed: bool) -> bool:
    match, other = matches[at], matches[beside]
    vouches = is_confirmed or (_are_two_names(match, other) and not _is_part_of_a_word(text, other))
    return vouches and _is_listed_with(text, matches, at, beside) and not _is_part_of_a_word(text, match)


def _are_two_names(one: Found, other: Found) -> bool:
    """Go and Rust, or Word and Excel, confirm each other. Two bare letters do not."""
    return (
        one.doubt == other.doubt == Doubt.WORD
        and one.skill.kind == other.skill.kind == "tool"
        and one.skill is not other.skill
        and one.end - one.start + other.end - other.start > 2
    )


@lru_cache(maxsize=16384)
def _share_a_field(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return not set(one).isdisjoint(other) or not (COMPUTING.isdisjoint(one) or COMPUTING.isdisjoint(other))


def _has_kin_nearby(match: Found, neighbours: list[Found]) -> bool:
    """Another spelling of the same skill confirms it from farther away."""
    skill, first, last = match.skill, match.start - NEARBY, match.end + NEARBY
    for other in neighbours:
        if other.skill is skill:
            return True
        if other.start <= last and other.end >= first and _share_a_field(skill.fields, other.skill.fields):
            return True
    return False


def _before(text: str, match: Found) -> str:
    return text[match.start - 32 if match.start > 32 else 0 : match.start]


def _ends_with_a_cue(before: str) -> bool:
    """As in "proficiency in" and "advanced"."""
    words = " " + before.lower().removesuffix(" ")
    head, _, last = words.rpartition(" ")
    return bool(_TOOL_CUE.search(head[-16:])) if last in _LINKS else words.endswith(_LEVELS)


def _is_part_of_a_word(text: str, match: Found) -> bool:
    """R&D, C-suite, go-to-market and Series C."""
    if match.skill.kind == "knowledge" and match.doubt == Doubt.WORD and match.end - match.start > 3:
        return False
    if _COMPOUND.match(text, match.end) or _COMPOUND_HEAD.search(text[max(match.start - 3, 0) : match.start]):
        return True
    if match.end - match.start > 1:
        return False
    label = _LABEL.search(_before(text, match))
    return label is not None and not _CODE_NOUN.match(text, match.end) and not _ends_with_a_cue(label[0])


def _stands_as_a_skill(text: str, match: Found, neighbours: list[Found]) -> bool:
    skill = match.skill
    near = _has_kin_nearby(match, neighbours)
    if skill.kind not in ("tool", "language"):
        return near or _is_asked_as_a_subject(text, match)
    if _TOOL_NOUN.match(text, match.end) and (near or match.end - match.start > 2):
        return True
    if _CODE_NOUN.match(text, match.end) and not COMPUTING.isdisjoint(skill.fields):
        return True
    is_noun = text[match.start : match.end] in _VERBS and _BEFORE_A_NOUN.search(_before(text, match))
    if is_noun and not _NAME_AFTER.match(text, match.end):
        return True
    ends_phrase = _PHRASE_END.match(text, match.end)
    if not near:
        return bool(ends_phrase and _ends_with_a_cue(_before(text, match)))
    # A capital proves nothing at the start of a sentence, or inside another name: "Go above", "Customer Success Teams".
    before = _before(text, match)
    if before[-2:-1].islower() and _NAME_BEFORE.search(before) and not _ends_with_a_cue(before):
        return False
    return bool(ends_phrase) or not (_SENTENCE_START.search(before) or _NAME_AFTER.match(text, match.end))


def _is_asked_as_a_subject(text: str, match: Found) -> bool:
    if not _PHRASE_END.match(text, match.end):
        return bool(_SUBJECT_NOUN.match(text, match.end))
    before = text[max(match.start - 80, 0) : match.start].lower()
    if _ends_with_a_cue(before):
        return True
    if not before.endswith((" in ", " of ", " within ", " or ", " and ", ", ", "/", "/ ")):
        return False
    return any(_SUBJECT_CUE.search(before, link.start() - 30, link.start()) for link in _SUBJECT_LIST.finditer(before))


def _is_listed_with(text: str, matches: list[Found], at: int, beside: int) -> bool:
    match, other = matches[at], matches[beside]
    gap = (match.end, other.start) if at < beside else (other.end, match.start)
    if not _LIST_GAP.fullmatch(text, *gap) or not _share_a_field(match.skill.fields, other.skill.fields):
        return False
    is_spaced = text[gap[0] : gap[1]] == " "
    if at < beside:
        # Tags have only spaces between them, as in "docker go aws". In "you can Python" the word is no tag.
        previous = matches[at - 1].end if at else -2
        opens = match.start - previous == 1 or not _WORD_BEFORE.search(_before(text, match))
        return not is_spaced or opens or match.end - match.start > 3
    # In "Python and go the extra mile" the list ends before the verb.
    is_followed = at + 1 < len(matches) and matches[at + 1].start - match.end == 1
    if is_spaced and not is_followed and match.skill.kind == "tool" and other.skill.kind != "tool":
        return False  # "agile teams"
    is_a_name = match.doubt == Doubt.WORD and match.skill.kind == "tool" and not is_spaced
    if is_a_name and match.end - match.start > 2 and not _NAME_AFTER.match(text, match.end):
        return True
    return bool(_PHRASE_END.match(text, match.end)) or (
        is_spaced and (is_followed or not _WORD_AFTER.match(text, match.end))
    )


def widened(text: str, matches: list[Found]) -> list[Found]:
    """Spans as the text words them: "Spring framework", "modern web design", and "Amazon Web Services (AWS)" as one."""
    kept: list[Found] = []
    free = 0  # where the last span ends
    for match, following in zip_longest(matches, matches[1:]):
        is_gloss = kept and kept[-1].skill is match.skill and text[free : match.start].strip() == "("
        if is_gloss and (closing := _CLOSING.match(text, match.end)):
            match = kept[-1]
            match.end = closing.end()
        else:
            kept.append(match)
            if text.endswith(_HEADS, free, match.start) and match.skill.kind == "knowledge" and not match.doubt:
                match.start -= len("modern ")
        tail = _TAIL.match(text, match.end, following.start if following else len(text))
        if tail and match.skill.kind != "soft":
            match.end = tail.end()
        free = match.end
    return kept
