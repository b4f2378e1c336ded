"""The years of experience that an ad asks for."""

import re
from functools import lru_cache

from msgspec import Struct

from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.scan import Found, Text

_CUES = Cues(
    "year|yrs|yoe|pqe|jahr| ans|année|años|año |anos|ano | anni|jaar| lat| rok|-letni| år|vuo| let|лет|года|років|роки"
    "|שנ|年|년"
    "|no experience|no prior|no previous|months of|months' |months exp"
)
_MOST = 25
_SPELLED = {
    word: number
    for number, words in enumerate(
        [
            "zero", "one a ein einem un une uno um een één", "two zwei deux dos dois due twee två",
            "three drei trois tres três tre drie", "four vier quatre cuatro quatro quattro",
            "five fünf cinq cinco cinque vijf fem", "six sechs seis zes", "seven sieben sept siete sete zeven",
            "eight acht huit ocho oito", "nine", "ten zehn dix diez dez tien", "eleven", "twelve", "thirteen",
            "fourteen", "fifteen",
        ]
    )
    for word in words.split()
}  # fmt: skip
_COUNT = rf"[0-9]{{1,2}}(?:[.,][0-9])?|{'|'.join(_SPELLED)}"
_SPAN = Pattern(
    r"(?<![a-z](?![0-9]))"  # rules out the inside of a word in one step
    rf"(?:(?<![a-z0-9$£€])(?<![0-9][.,])|(?<=[a-z])(?=[0-9]{{1,2}}[+-]))(?P<low>{_COUNT})(?: ?\([0-9]{{1,2}}\+?\)"
    r"|\))?\+?"
    rf"(?: ?(?:[-–—‑~〜/]|to|or|bis|à|a|tot|do|ou|-to-) ?\(?(?:{_COUNT})(?: ?\([0-9]{{1,2}}\+?\)|\))?)?"
    r" ?(?P<more>\+|-?plus|or more|and more|ou plus|o más|ou mais)?[ -]?(?:(?:full|additional|total|consecutive) )?"
    r"(?:(?P<months>months?\b)|(?:years?|yrs?|yoe|jahren?|jährige|ans?|années?|años?|anos?|ann[io]|jaar|jaren|lata?"
    r"|pqe|rok[uy]?|letni\w*"
    r"|års?|vuo\w+|let|лет|года?|років|роки|שנות|שנים)\b|年|년)"
)
_EXPERIENCE = Pattern(
    r"exp[eé]ri[eêë]n|\bexp\b|yoe|pqe|erfahrung|praxis|ervaring|esperienza|doświadcz|erfar|kokemus|prax|опыт|досвід"
    r"|ניסיון|נסיון|経験|经验|經驗"
    r"|경력|track record|background in"
)
_AT_WORK = Pattern(r"'?s?'? ?(?:\+ )?(?:of|in|as|at|with|on|post|pqe|minimum|relevant|professional|hands|\w+ing)\b")
_AT_LEAST = Pattern(r"(?:at least|minimum(?: of)?|min\.?|you have|you've spent|you bring|requires?|must have) ?$")
_MARKED = Pattern(r" ?\(?(?:required|preferred|minimum|ומעלה|לפחות)")
_ABOUT_TIME = Pattern(r"commit|resid|live|valid|licen[sc]e|stay|remain|must be|be at least|\bage|last|contract")
_NOT_AFTER = Pattern(
    r"[' -]{0,2}(?:old|of age|or older|and older|ago|running(?! \w)|in a row|in business(?! \w)"
    r"|of (?:service|employment|operation|history|growth|residenc[ey]|college|high school|undergraduate|school(?:ing)?"
    r"|stud(?:y|ies)|university|runway|innovation|excellence|hire|graduation|coursework)\b(?!.{0,70}experience)"
    r"|(?:\w+ )?(?:degree|college|university|diploma|program|contract|term|fixed|vest|cliff|warranty|anniversary|plan"
    r"|roadmap"
    r"|vision|commitment|apprenticeship|sabbatical|bachelor)(?:s|me|ing|'s)?\b(?! (?:manag|exp|neg|admin"
    r"|(?<!degree )(?<!diploma )and"
    r"|or [a-z]+ manag))|alt\b|de edad|d'existence|oud\b|from now"
    r"|(?:of )?(?:\w+ )?(?:combined|collective))"
)
_NOT_BEFORE = Pattern(
    r"(?:\b(?:within|past|last|next|first|every|after|for over|for more than|for nearly|for almost|up to|less than"
    r"|fewer than"
    r"|no more than|maximum(?: of)?|under|aged?|in just|in|per|than a|seit|depuis|desde|sinds|hace|há|nach"
    r"|bis zu)(?: the)?|<) ?$"
)
_EMPLOYER = Pattern(
    r"\b(?:we(?: have|'ve| bring| are backed)|our (?:\w+ ){0,2}(?:has|have|brings?)|(?:who|that|which) (?:has"
    r"|have) been"
    r"|founded|founders?|(?:company|firm|leader|team|provider|business) (?:with|has)|backed by|building on|drawing on"
    r"|led by"
    r"|wir haben|unternehmen mit|empresa con|somos)\b"
)
_ADDRESSED = Pattern(
    r"\byou|\bperson\b|individual|incumbent|\bcandidat|\bapplicant|looking for|seeking|hiring|require|must|ideal"
    r"|someone|need|such|busca"
)
_OPTIONAL = Pattern(
    r"prefer|nice.to.have|a plus|bonus|desir|an asset|advantage|stand out|wünschenswert|von vorteil|deseable|יתרון"
)
_REQUIRED = Pattern(r"requir|must|minimum|basic")
_ALTERNATIVE = Pattern(r"\bor\b(?! more)|;|/")
_DEGREE = Pattern(r"degree|bachelor|master|ph\.?d|diploma|\b(?:[bm]\.?sc?|ba|mba|ged)\b")
_CLAUSE_END = Pattern(r",|;|\(|preferably| with | and ")
_INSTEAD = Pattern(r"in lieu|substitut|in place of|instead of")
_NONE_NEEDED = Pattern(r"no (?:prior |previous )?(?:work )?experience (?:is )?(?:required|necessary|needed)")


class _Claim(Struct, frozen=True, order=True):
    years: int
    optional: bool
    alternative: bool
    start: int
    end: int
    at: int


def read_years(text: Text) -> Found[int] | None:
    """Every requirement must be met, so the longest counts. Of alternatives ("or a master's and 2"), the shortest."""
    claims = [claim for start, end in text.sentences(_CUES) if (claim := _claim(text, start, end))]
    if not claims:
        return None
    required = [claim for claim in claims if not claim.optional]
    if not required:
        chosen = claims[0]
    else:
        options = [claim for claim in required if claim.alternative]
        musts = [claim for claim in required if not claim.alternative]
        chosen = max(musts + sorted(options)[:1], key=lambda claim: claim.years)
    return text.found(chosen.years, chosen.start, chosen.end, chosen.at)


def _claim(text: Text, start: int, end: int) -> _Claim | None:
    sentence = text.lower[start:end]
    spans = [span for span in _spans(sentence) if _is_experience(span, sentence, text, start)]
    if not spans:
        none = _NONE_NEEDED.re.search(sentence) if "no " in sentence else None
        return _Claim(0, True, False, start, end, start + none.start()) if none else None
    span = spans[0]
    by_degree = bool(_DEGREE.re.search(sentence))
    if by_degree and len(spans) > 1 and _ALTERNATIVE.re.search(sentence, span.end(), spans[1].start()):
        span = min(spans, key=_years)
    # "5 years required, 8 preferred" and "5 years, preferably in retail" both require five.
    rest = _CLAUSE_END.re.split(sentence[span.end() :], maxsplit=1)[0]
    near = sentence[: span.start()].rpartition(";")[2][-40:] + rest
    optional = bool(_OPTIONAL.re.search(near) or _INSTEAD.re.search(sentence)) or _heads_wishes(text.heading(start))
    alternative = by_degree or sentence.startswith("or ")
    return _Claim(_years(span), optional, alternative, start, end, start + span.start())


@lru_cache(maxsize=2048)  # an employer's ads repeat their history and their benefits
def _spans(sentence: str) -> tuple[re.Match[str], ...]:
    """The lengths of time in a sentence that could be experience."""
    return tuple(span for span in _SPAN.re.finditer(sentence) if not _is_other_time(span, sentence))


def _is_other_time(span: re.Match[str], sentence: str) -> bool:
    before = sentence[: span.start()]
    if _years(span) > _MOST or _NOT_AFTER.re.match(sentence, span.end()) or _NOT_BEFORE.re.search(before[-20:]):
        return True
    return len(before) > 3 and _is_about_employer(before, sentence, span)


@lru_cache(maxsize=1024)
def _heads_wishes(heading: str) -> bool:
    return bool(_OPTIONAL.re.search(heading)) and not _REQUIRED.re.search(heading)


def _years(span: re.Match[str]) -> int:
    low = span["low"]
    count = _SPELLED[low] if low in _SPELLED else int(float(low.replace(",", ".")))
    return count // 12 if span["months"] else count


def _is_experience(span: re.Match[str], sentence: str, text: Text, start: int) -> bool:
    before = sentence[: span.start()]
    reach = 25 if span["low"] == "a" or span["months"] else 110
    if _EXPERIENCE.re.search(sentence, max(0, span.start() - reach // 2), span.end() + reach):
        return span["low"] != "a" or not before.rstrip()[-1:].isdigit()
    if span["low"] == "a" or span["months"]:
        return False
    opens = len(before) < 4
    if ("+" in span[0] and (opens or before.endswith("("))) or _MARKED.re.match(sentence, span.end()):
        return True
    if before.endswith("at least ") and not _ABOUT_TIME.re.search(before):
        return True
    if _AT_WORK.re.match(sentence, span.end()):
        return opens or "+" in span[0] or bool(_AT_LEAST.re.search(before[-20:]))
    above = next(text.above(start, 1), None)
    return (
        opens
        and above is not None
        and bool(_EXPERIENCE.re.search(text.lower, above.start, min(above.end, above.start + 30)))
    )


def _is_about_employer(before: str, sentence: str, span: re.Match[str]) -> bool:
    if _ADDRESSED.re.search(before):
        return False
    boasts = _years(span) >= 10 and before.startswith(("with ", "mit ", "con ", "avec ", "com ", "met ", "for "))
    boasts = boasts or before.endswith((" has ", " has over ", " has more than ", " brings "))
    return bool(_EMPLOYER.re.search(before)) or (boasts and not _ADDRESSED.re.search(sentence))
