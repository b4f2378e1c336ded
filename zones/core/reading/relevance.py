"""Whether a skill that an ad names is one that the job takes, and not the employer's, a colleague's or small talk."""

import re

from msgspec import Struct

from seam.messages.document import BlockKind
from seam.skills.context import COMPUTING
from seam.skills.matcher import Found, Matcher
from zones.core.reading.section_words import DUTY_VERBS, Cue
from zones.core.reading.sections import DUTIES, PREFERRED, Outline, Sentence

_FIRST_WORDS = 24  # characters

_TEAM = (
    r"teams?|departments?|groups?|org|organi[sz]ations?|division|unit|office|colleagues|stakeholders|partners|leaders"
)
_PERSON = (
    r"developers?|devs?|engineers?|managers?|designers?|architects?|specialists?|leads?|analysts?|consultants?"
    r"|experts?|directors?|scientists?|researchers?|coordinators?|representatives?|reps?|officers?|entwickler(?:in)?"
)
# As in "the marketing team" and "our QA engineers".
_GROUP = re.compile(rf"(?:,? (?:and|&) \w++(?: \w++)?)? (?:{_TEAM})\b(?! 365)")
_JOB_NAME = re.compile(rf"(?:/\w+)?[ -](?:(?:software|web|lead|test|systems?|platform|data) )?(?:{_PERSON})\b")
_COLLEAGUES = re.compile(
    r" (?:(?:collaborat\w+|partner\w*|liais\w+|coordinate|interface|closely|functionally) (?:\w+ )?with|alongside"
    r"|report(?:s|ing)? (?:directly )?(?:in)?to|(?:head|director|vp|president|chief) of|teams? (?:across|including))"
    r" +(?:(?!(?:to|on|in|for|using|by|that|who|while|as|through|\w+ing(?<!engineering)(?<!marketing)) )\w+ +){0,12}\Z"
)
_A_PERSON = re.compile(rf"\b(?:{_PERSON})\b")
_HEADLINE = re.compile(r"(?:Developer|Engineer|Architect|Manager) ?[(|–-][^a-z]*+(?:(?<=[A-Z])\S++[^a-z]*+){0,4}\Z")
_WANTED = (" skills", " experience", " knowledge", " expertise", " background")
_SPEECH = re.compile(
    r"speak|spoken|fluen|lingu|langu|verbal|oral|writ|native|communicat|level|interpret|translat|teach|sprach|flie|wort"
    r"|courant|parl|idioma|nivel|habl|taal|spreek|\b[abc][12]\b"
)
_OTHER_FIRMS = re.compile(r"\b(?:customers|clients|companies|investors|partners|brands|alumni|founders?|acquired)\b")
_ABOUT_OTHERS = re.compile(r" (?:we|our|us|is|are|was|has|its|their|wir|unser\w*|nous|notre|nuestr\w+) ")
_ADDRESSED = re.compile(r" (?:you|your|du|dein\w*|sie|vous|tu|je|jij) ")
_MODIFIES = re.compile(
    r"[ -](?!(?:and|or|is|are|in|to|for|with|as|etc|of|would|on|at|by|from|across|such|like|including|using|preferred"
    r"|required|experience|knowledge|skills|background|expertise|und|oder|et|ou)\b)[a-z]"
)
_NOT_NEEDED = re.compile(
    r" +(?:(?:experience|knowledge|skills|background|licen[cs]e|certification|kenntnisse) +)?(?:(?:is|are|ist|sind) +)?"
    r"(?P<negation>not |n t |isn t |aren t |nicht )?(?:needed|required|necessary|erforderlich|notig|notwendig)\b"
)
_NO_BEFORE = re.compile(
    r"\b(?:no|keine?) (?:(?:prior|previous|formal) )?(?:(?:experience|knowledge|background) (?:with|in|of) )?\Z"
)
_NO_NEED = re.compile(
    r"\b(?:(?:do not|don t|won t|will not|does not|doesn t) (?:need|require|have to)|no need)"
    r"(?: (?:to|know|have|for|an?|any|prior|previous|experience|knowledge|with|in|of))* \Z"
)
_INSTITUTIONS = tuple(f" {word} of " for word in ("department", "faculty", "institute", "school", "college"))
_VERB_BEFORE = (" to ", " will ", " ll ", " you ", " we ", " can ", " help ")
_BEFORE_A_PREPOSITION = tuple(
    f"{word} to " for word in ("exposure", "contribute", "contributing", "related", "approach")
)


class Weight:
    """How much a mention says. All but the full ones yield where the ad has better."""

    NONE = 0
    PASSING = 1  # background, which counts only if the ad asks for little or keeps coming back to it
    SPARE = 2  # counts unless the ad asks for the skill elsewhere
    ECHO = 3  # counts, but a full mention decides whether the skill is required
    FULL = 4


class Naming(Struct, gc=False):
    """A match in a sentence about the job."""

    found: Found
    sentence: Sentence
    block: BlockKind
    fellows: list[Found]  # all the matches of the sentence
    is_listed: bool = False  # it stands right beside another


def weigh(outline: Outline, naming: Naming, matcher: Matcher) -> int:
    """A cheap test stands before each rule, as few apply."""
    found, sentence, block = naming.found, naming.sentence, naming.block
    words, kind = outline.folded[found.start : found.end], found.skill.kind
    if words.replace(" ", "") in outline.employer_joined and _is_the_employer(outline, found, sentence):
        return Weight.NONE
    if (sentence.cues & Cue.DENIES or block == "title") and _is_negated(outline, found, sentence):
        return Weight.NONE
    if words[-1] == "s" and words.startswith(("design ", "build ")) and _is_a_verb(outline, found, sentence):
        return Weight.NONE
    if block == "title":
        return Weight.FULL
    if kind == "language":
        return Weight.FULL if _is_spoken(outline, found, sentence) else Weight.NONE
    # A tool's name is evidence almost anywhere. The name of a subject is also how people talk about other things.
    is_subject = kind in ("knowledge", "soft")
    is_prose = block != "item" and not sentence.asks
    after = outline.text[found.end : found.end + 56].lower()
    if _JOB_NAME.match(after) and kind != "certification" and not _is_a_past_job(outline, found):
        return Weight.NONE if is_subject else Weight.SPARE
    if block != "item" and kind == "tool" and _qualifies_a_job(outline, found, sentence):
        return Weight.SPARE
    if is_prose and _is_narrative(outline, sentence):
        if is_subject or _names_other_firms(outline, sentence):
            return Weight.NONE
        return Weight.ECHO if naming.is_listed else Weight.SPARE
    if is_prose and _repeats_the_title(outline, sentence):
        return Weight.SPARE
    return _weigh_a_subject(outline, naming, after, matcher) if kind == "knowledge" else Weight.FULL


def _weigh_a_subject(outline: Outline, naming: Naming, after: str, matcher: Matcher) -> int:
    found, sentence, skill = naming.found, naming.sentence, naming.found.skill
    if _GROUP.match(after) or _names_colleagues(outline, found, sentence):
        return Weight.NONE
    if (found.doubt or not sentence.asks) and _is_in_passing(outline, naming):
        return Weight.NONE
    # In "programming languages such as Python", the skill is Python.
    if skill.id == "programming" and any(skill.id in other.skill.broader for other in naming.fellows):
        return Weight.NONE
    if sentence.asks or naming.is_listed or after.startswith(_WANTED):
        return Weight.FULL
    # Ads of every trade talk of the cloud, security and AI. As a task's first words they are the task itself.
    if found.start - sentence.start < _FIRST_WORDS or skill.fields[0] not in COMPUTING:
        return Weight.SPARE
    is_broad = found.is_everyday_word or (skill.id in matcher.umbrellas and skill.fields[0] != "data")
    return Weight.PASSING if is_broad else Weight.SPARE


def _is_the_employer(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """Acme Robotics does not ask for robotics by its name. Figma can ask for Figma, but only in so many words."""
    # Spaces do not count, since a board often gives the name as in its address: "acmerobotics".
    written = outline.folded[found.start : found.end].replace(" ", "")
    head, _, tail = outline.employer_joined.partition(written)
    is_a_workplace = outline.folded.endswith((" at ", " join "), 0, found.start)
    if head or tail:
        before = outline.folded[max(found.start - 2 * len(head), 0) : found.start].replace(" ", "")
        after = outline.folded[found.end : found.end + 2 * len(tail) + 2].replace(" ", "")
        if before.endswith(head) and after.startswith(tail):
            return True
        # Ansible Health also calls itself Ansible: "life at Ansible", "Ansible is growing".
        is_the_subject = found.start == sentence.start and outline.folded.startswith(
            (" is ", " s ", " has "), found.end
        )
        is_short_name = is_a_workplace or (is_the_subject and not sentence.asks)
        return is_short_name and not head and found.skill.kind == "tool"
    if is_a_workplace:
        return True
    return not any(cue == Cue.ASKS and 0 <= found.start - end < 60 for _, end, cue in sentence.phrases)


def _is_negated(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """As in "non-CDL" and "no Python needed". What is "helpful but not required" is still preferred."""
    before = " " + outline.folded[max(found.start - 48, sentence.start) : found.start]
    if before.endswith(" non ") or ((" no" in before or "n t " in before) and _NO_NEED.search(before)):
        return True
    needed = _NOT_NEEDED.match(outline.folded, found.end, sentence.end)
    if not needed:
        return False
    if not needed["negation"]:
        return bool(_NO_BEFORE.search(before))
    is_welcome = sentence.cues & (Cue.PLUS | Cue.IDEALLY) or sentence.section is PREFERRED
    return not is_welcome and outline.folded.find(" but ", sentence.start, sentence.end) < 0


def _is_a_verb(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """As in "you will design systems" and "Build tools for our analysts"."""
    if found.start == sentence.start:
        return outline.folded.startswith((" that ", " to ", " for ", " which "), found.end)
    is_a_preposition = outline.folded.endswith(_BEFORE_A_PREPOSITION, 0, found.start)
    return outline.folded.endswith(_VERB_BEFORE, 0, found.start) and not is_a_preposition


def _qualifies_a_job(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """As in "a Backend Engineer (Python / Go)"."""
    return bool(_HEADLINE.search(outline.text, max(found.start - 60, sentence.start), found.start))


def _is_a_past_job(outline: Outline, found: Found) -> bool:
    """Unlike "our QA engineers" and "a senior Java developer", which name a job."""
    return outline.folded.endswith(("experience as a ", "experience as an "), 0, found.start)


def _names_colleagues(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """As in "the faculty of law" and "partner with Sales, Legal and Accounting"."""
    if outline.folded.endswith(_INSTITUTIONS, 0, found.start):
        return True
    if not sentence.cues & Cue.OTHERS:
        return False
    return bool(_COLLEAGUES.search(" " + outline.folded[max(found.start - 120, sentence.start) : found.start]))


def _is_narrative(outline: Outline, sentence: Sentence) -> bool:
    """Prose about the employer or its field that neither addresses the reader nor gives a task."""
    if sentence.cues & Cue.ROLE or sentence.end - sentence.start < 60:
        return False
    words = f" {outline.folded[sentence.start : sentence.end]} "
    if words[1:16].partition(" ")[0] in DUTY_VERBS or _ADDRESSED.search(words):
        return False
    return bool(_ABOUT_OTHERS.search(words))


def _is_in_passing(outline: Outline, naming: Naming) -> bool:
    """As in "our data platform" and, for an everyday word, "security issues", but not among tags: "agile java"."""
    found, text = naming.found, outline.text
    if not naming.sentence.asks and (
        text.startswith((" industry", " sector"), found.end) or outline.folded.endswith(" our ", 0, found.start)
    ):
        return True
    if not (found.is_everyday_word and _MODIFIES.match(text, found.end)):
        return False
    return not any(other.start == found.end + 1 and other.skill.kind == "tool" for other in naming.fellows)


def _names_other_firms(outline: Outline, sentence: Sentence) -> bool:
    """Among customers and investors, Snowflake and Stripe are companies."""
    return bool(_OTHER_FIRMS.search(outline.folded, sentence.start, sentence.end))


def _repeats_the_title(outline: Outline, sentence: Sentence) -> bool:
    """A line such as "Senior Engineer (Python, AWS)"."""
    if sentence.end - sentence.start > 120 or sentence.cues & ~(Cue.DENIES | Cue.OTHERS):
        return False
    line = outline.text[sentence.start : sentence.end].rstrip()
    return not line.endswith(".") and bool(_A_PERSON.search(outline.folded, sentence.start, sentence.end))


def _is_spoken(outline: Outline, found: Found, sentence: Sentence) -> bool:
    """German is a language in "fluent German", and none in "the German market"."""
    if _SPEECH.search(outline.folded, max(found.start - 60, sentence.start), min(found.end + 40, sentence.end)):
        return True
    if _MODIFIES.match(outline.folded, found.end) and outline.text[found.end] == " ":
        return outline.folded.startswith((" proficien", " a must", " a plus", " an a", " will "), found.end)
    return sentence.asks or sentence.end - sentence.start < 80 or sentence.section is DUTIES
