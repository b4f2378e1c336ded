"""What one sentence says about the workplace, and how plainly."""

import re
from functools import lru_cache
from typing import NamedTuple

from seam.messages.vocabulary import Workplace
from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.places.sentences import with_any_hyphen

# How plainly a sentence speaks.
EMPLOYER = 1  # of the employer's habits, or of some of its staff
TERMS = 2  # of the terms on offer
ROLE = 3  # of this very role


class Statement(NamedTuple):
    workplace: Workplace
    strength: int


CUES = Cues(
    with_any_hyphen(
        "remot|hybrid|hibrid|híbrid|ibrid|onsite|on-site|on site|in-office|in office|in person|in-person|office-based"
        "|office based|the office|office at least|from home|home-based|home based|wfh|telecommut|telework|homeoffice"
        "|home office|home-office|télétravail|teletrabajo|presencial|présentiel|thuiswerk|vor ort|im büro"
        "|from anywhere|days a week|days per week|days/week|day a week|day per week|days each week|x a week|x per week"
        "|x/week|times a week|times per week|days in|hybryd|zdaln|リモート"
    )
)

_REMOTE = r"(?:remote(?:ly)?|work[- ]from[- ]home|home[- ]based|wfh|telecommute|remot[oa])"
_HYBRID = r"(?:hybrid(?:e[sn]?|o)?|h[ií]brid[oa]|ibrid[oa]|hybrydow\w+)"
_ONSITE = r"(?:on[- ]?site|in[- ]office|in[- ]person|office[- ]based|presencial|pr[ée]sentiel)"
_OFFICE = (
    r"(?:in|at|from|into|to|out of) (?:the|our|an?|one of our|either our|your|their|\w+'s) (?:[\w,./'-]+ ){0,5}?"
    r"(?:offices?|hq|headquarters|hubs?|studio)\b(?! (?:of|suite|manager))"
)
_WEEKDAY = r"(?:mon|tues|wednes|thurs)days?\b"
_ANY = rf"(?:(?P<remote>{_REMOTE})|(?P<hybrid>{_HYBRID})|(?P<onsite>{_ONSITE}))"
_JOBS = "role|position|job|opportunity|internship|contract|assignment|vacancy|post|poste|stelle|puesto|vaga"
_JOB = rf"(?:{_JOBS})s?\b"
_FULLY = r"(?:fully|full|100 ?%|completely|entirely|totally|vollständig|komplett|totalmente)"
_ADJECTIVE = (
    rf"(?:(?:{_FULLY}|an?|full[- ]time|part[- ]time|primarily|mostly|currently|permanent|exempt|salaried|flexible|paid"
    r"|based|located|performed|done|considered|designated|classified|categori[sz]ed|as|strictly|contract|and"
    r"|[\w.]+-based)"
    r"[, -]+){0,5}"
)
# "Remote" and the others describe these, and not the job.
_OTHER_THING = re.compile(
    r"[ /-]+(?:and \w+ )?(?:cloud|multi|infra|sens(?:ing|or)|patient|monitor|access|desktop|support|control"
    r"|areas?\b|sites?\b"
    r"|teams?\b|employees|staff|workers|colleagues|gym|fitness|park|child|caf|lunch|meal|snack|interview|meet|event"
    r"|train"
    r"|onboard|gather|visit|vehicle|electric|app|mobile|search|retriev|system|architec|network|solution|class|learn"
    r"|of\b|between|stipend|allowance|budget|set-?up (?:bonus|stip|reimb|budget)|equipment|tool|client|hands|operat"
    r"|sales|techn)"
)
_NOT_REMOTE = re.compile(
    rf"(?:\bnot|n't|\bno|\bnon|\bkeine?)[ -](?:(?:an?|be|fully|100%|eligible|for|open|to|offer|offering|available"
    rf"|currently"
    rf"|considering|accepting|allow|support|performed|done|work|hybrid|or) ){{0,5}}{_REMOTE}"
    rf"|{_REMOTE}[\w /]{{0,30}}(?:(?:is|are|will) not|n't) (?:be )?(?:an option|available|offered|possible"
    rf"|permitted|consid)"
    rf"|{_REMOTE}[\w ]{{0,15}}[:?] ?no\b"
)
_NEGATED = re.compile(r"(?:\bnot|n't|\bno|\bnever|\bwithout)\b[\w ,%-]{0,32}$")
_CHOICE = re.compile(
    rf"(?:{_REMOTE}|{_HYBRID}|{_ONSITE})\)?(?:,? (?:or|and) |, | ?/ ?)(?:fully )?(?:{_REMOTE}|{_HYBRID}|{_ONSITE})"
)
_SOME_STAFF = re.compile(
    r"\bif (?:you|based|located|local|near|the|this|an?\b|in\b|within)|\bfor (?:those|employees|people|anyone|\w+ who)"
    r"|\b(?:those|employees|staff|members|cand\w+|applicants) (?:who|that|based|located|living|near|within|in\b|local)"
    r"|\b(?:some|most|many|certain|other|select) (?:of our )?(?:roles|positions|teams|employees)|\bunless|\bdepending"
    r"|\b(?:roles|positions) (?:that|which|designated|based)|\boption(?:al|ally)?\b|\bwelcome to|\bprefer|\bencourag"
)
_BESIDE_THE_POINT = re.compile(
    r"\b(?:experience (?:\w+ ){0,2}(?:in|with|working|leading|managing|of)|experience$|interview|scam|fraud"
    r"|regardless of|whether"
    r"|onboarding|orientation|lunch|meals|snacks|breakfast|(?:salary|pay) range)"
)
_FOR_A_WHILE = re.compile(
    r"\b(?:weeks?|months?|days)\b[\w ]{0,25}(?:\b(?:a|per|each|every|the) |/ ?)(?:calendar )?(?:year|quarter)"
    r"|\bup to \w+ (?:\w+ )?(?:weeks|months|days)|\d+ (?:weeks|days) (?:of )?(?:work|remote)"
    r"|occasional(?:ly)? (?:work|remote|wfh)|\babroad|workation"
)

_COUNT = r"(?:[1-5]|one|two|three|four|five|zwei|drei|vier|deux|trois)"
_DAYS = re.compile(
    rf"(?<![\w.$-])(?P<least>{_COUNT})(?: ?(?:-|to|or|à|bis) ?{_COUNT})?\+?(?: \(\d\))?[ -]?(?:\w+(?:-\w+)? )??"
    r"(?:days?|x|times|tagen?|jours?|d[ií]as|dagen|giorni)\b(?![\w -]{0,22}(?:\b(?:a|per|each|every) |/)(?:month"
    r"|year|quarter))"
)
_WEEKLY = re.compile(
    r"[\w -]{0,22}?(?:\b(?:a|per|each|every|the|of the|pro|par|por|la) |/ ?)(?:work ?)?(?:w|sem|sett)|.?weekly"
)
_WHERE = re.compile(
    rf"(?P<office>{_ONSITE}|{_OFFICE}|{_HYBRID}|im büro|vor ort|au bureau|op kantoor|\boffice\b)"
    rf"|{_REMOTE}|from home|home[ -]?office|télétravail|teletrabajo|thuis"
)

_LABEL = (
    r"(?:locations?|workplace|work ?site|work (?:arrangement|model|mode|type|setting|style|environment|setup)|setting"
    r"|working (?:environment|model|pattern)|modality|modalidad|modelo(?: de trabalho)?|arrangement|(?:job|position"
    r"|employment|location|workplace) type|schedule|status|assignment|standort|arbeitsort|lieu(?: du poste)?|ubicación)"
)
# In order: how plainly each speaks, words one of which it needs, and its pattern.
_PATTERNS = [
    (ROLE, ":| -", rf"{_LABEL}(?: ?:| -) ?(?:[^:]{{0,50}}?(?:[(,|/-]| or) ?)?{_ADJECTIVE}{_ANY}"),
    (
        ROLE,
        " is | are | be | ist | est | es ",
        rf"\b(?:this|the|{_JOB}) (?:[\w-]+ ){{0,2}}?(?:is|are|will be|can be|may be|ist|est|es) {_ADJECTIVE}{_ANY}",
    ),
    (ROLE, _JOBS, rf"\b(?:this|an?|is) {_ADJECTIVE}{_ANY}(?:[,)]? \(?[\w-]+\)?,?){{0,2}}? {_JOB}"),
    (
        ROLE,
        "",
        rf"^\W*{_ADJECTIVE}{_ANY}(?: {_JOB}| work(?:ing)?)?(?:$| ?[(,|:;.!-]| (?:in|within|from|at|across|with) )",
    ),
    (TERMS, "#li", rf"#li[- ]{_ANY}"),
    (
        TERMS,
        "must|requir|expected|able|abilit|will|you'll|you can|need|open",
        r"\b(?:must|required|requires?|expected|able|ability|willing(?:ness)?|will|you'll|you can|need|available"
        rf"|availability|open) (?:(?:to|be|work|working|based|being|located|report) ){{1,4}}{_ADJECTIVE}{_ANY}",
    ),
    (TERMS, "full|100|completely|entirely|total|vollständig|komplett", rf"{_FULLY}[ -]{_ANY}"),
    (
        TERMS,
        "monday|sday",
        rf"(?P<hybrid>{_OFFICE}|{_ONSITE}|from home) (?:on |every )?{_WEEKDAY}(?! ?(?:-|to|through|thru) ?fri)",
    ),
    (
        TERMS,
        "must |ed to ",
        rf"\b(?:must|required to|expected to) (?:be able to |be )?work(?:ing)? (?P<onsite>{_OFFICE})",
    ),
    (TERMS, " model| policy| arrangement| schedule", rf"{_ANY} work(?:ing)? (?:model|policy|arrangement|schedule)"),
    (TERMS, "", rf"(?:[(|]|\s-) ?{_ANY} ?(?:$|[)|])"),
    (TERMS, _JOBS, rf"{_ANY} {_JOB}"),
    (
        TERMS,
        "brid|bryd|télétravail",
        rf"(?P<hybrid>{_HYBRID})[, -]+(?:flexible )?(?:work|schedul|model|polic|set-?up|basis|arrangement|office"
        rf"|capacity"
        r"|in-office|remote|arbeit|werk)"
        r"|(?:work|working|travail|trabajo|trabalho|modelo|modalidad|mode|lavoro|praca) (?:is |in a )?"
        rf"(?P<hybrid_>{_HYBRID})|(?P<hybrid__>télétravail (?:partiel|possible|occasionnel))",
    ),
    (
        TERMS,
        "télétravail|home|teletrabajo|リモート",
        rf"(?P<remote>(?:{_FULLY} (?:en )?(?:télétravail|home[ -]?office|teletrabajo)|télétravail total"
        r"|フルリモート))",
    ),
    (
        TERMS,
        "remoto|zdalna|work remotely|work from anywhere",
        r"(?P<remote>(?:trabajo|trabalho|lavoro da) remoto|praca zdalna|^\W*work (?:remotely|from anywhere))",
    ),
    (
        EMPLOYER,
        "first|only|company|we are|we're|we work|we collab|we primarily|we all|team ",
        rf"{_ANY}[ -](?:first|only|company)|\b(?:we are|we're|(?:we|team) (?:primarily |all )?(?:works?"
        rf"|collaborates?)) "
        rf"{_ADJECTIVE}{_ANY.replace('>', '_>')}",
    ),
]
_RULES = [(strength, needs.split("|"), Pattern(pattern)) for strength, needs, pattern in _PATTERNS]
_NAMES_A_WORKPLACE = re.compile(
    rf"{_REMOTE}|{_HYBRID}|{_ONSITE}|télétravail|office|from home|teletrab|zdaln|anywhere|リモ"
)
_OF_THE_EMPLOYER = re.compile(
    r"[ ,-]+(?:first|friendly|flexible|(?:[\w.,-]+ ){0,2}(?:company|team|culture|organi[sz]ation|workforce|startup"
    r"|business|environment))\b"
)
_KINDS: dict[str, Workplace] = {"remote": "remote", "hybrid": "hybrid", "onsite": "onsite"}


@lru_cache(maxsize=4096)  # an employer's ads repeat their sentences
def statement(sentence: str) -> Statement | None:
    """Read a sentence in lower case."""
    found = _from_days(sentence) or (_from_wording(sentence) if _NAMES_A_WORKPLACE.search(sentence) else None)
    if found is None or (found.strength < ROLE and "#li" not in sentence and _BESIDE_THE_POINT.search(sentence)):
        return None
    if found.workplace == "remote" and re.search(
        r"\b(?:unless|if (?:this|the|a)|depending|exceptional (?:cand|tal)\w+)\b", sentence
    ):
        return None
    if (
        found.workplace != "remote"
        and _SOME_STAFF.search(sentence)
        and not re.match(rf"\W*(?:this|{_LABEL})", sentence)
    ):
        return Statement("hybrid", EMPLOYER) if found.workplace == "hybrid" else None
    return found


def _from_days(sentence: str) -> Statement | None:
    """Read "three days a week in the office" and "two days from home"."""
    for days in _DAYS.finditer(sentence):
        gaps = {
            where: max(where.start() - days.end(), days.start() - where.end())
            for where in _WHERE.finditer(sentence, max(0, days.start() - 110), days.end() + 110)
        }
        if not gaps or re.search(r"part[- ]time|lunch|meals|cater", sentence):
            continue
        nearest = min(gaps, key=lambda where: gaps[where])
        is_next = 0 <= nearest.start() - days.end() < 5 and not days[0].endswith(("x", "times"))
        if not (_WEEKLY.match(sentence, days.end()) or (is_next and not _FOR_A_WHILE.search(sentence))):
            continue
        if days["least"] not in ("5", "five") or re.search(_HYBRID, nearest[0]):
            return Statement("hybrid", ROLE)
        return Statement("onsite" if nearest["office"] else "remote", ROLE)
    return None


def _from_wording(sentence: str) -> Statement | None:
    for strength, needs, rule in _RULES:
        for match in rule.re.finditer(sentence) if any(map(sentence.__contains__, needs)) else ():
            if found := _checked(sentence, match, strength):
                return found
    # An office is needed, though perhaps not every day: any plainer word on it counts for more.
    return Statement("onsite", TERMS) if _denies_remote(sentence) else None


def _denies_remote(sentence: str) -> bool:
    return ("no" in sentence or "n't" in sentence or "kein" in sentence) and bool(_NOT_REMOTE.search(sentence))


def _checked(sentence: str, match: re.Match[str], strength: int) -> Statement | None:
    group = match.lastgroup or ""
    workplace, (start, end) = _KINDS[group.rstrip("_")], match.span(group)
    if sentence[end : end + 1].isalpha() or _OTHER_THING.match(sentence, end):
        return None
    if re.match(r" (?:roles|positions|jobs)\b", sentence[end:]):  # other jobs than this one
        return None
    if _NEGATED.search(sentence, max(0, start - 40), start):
        return None
    if workplace == "remote" and (_denies_remote(sentence) or _FOR_A_WHILE.search(sentence, 0, end + 60)):
        return None
    if choice := _CHOICE.search(sentence, max(0, start - 20), end + 25):
        if _BESIDE_THE_POINT.search(sentence) or _SOME_STAFF.search(sentence):
            return None
        has_remote, has_hybrid = re.search(_REMOTE, choice[0]), re.search(_HYBRID, choice[0])
        if has_remote or has_hybrid:
            is_offered = has_remote and (" or " in choice[0] or ("/" in choice[0] and has_hybrid))
            return Statement("remote" if is_offered else "hybrid", min(strength, TERMS))
    if workplace == "remote" and re.match(rf"\W*{_HYBRID}", sentence[max(0, start - 7) : start]):
        return Statement("hybrid", strength)
    return Statement(workplace, EMPLOYER if _OF_THE_EMPLOYER.match(sentence, end) else strength)
