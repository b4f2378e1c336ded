"""The kind of employment: full or part time, contract, temporary, internship or volunteer."""

from functools import lru_cache

from seam.messages.vocabulary import Employment
from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.scan import MAX_TITLE, Found, Text, fold
from zones.core.reading.facts.seniority import seniority_of
from zones.core.reading.types import RawAd

_CUES = Cues(
    "full-time|full time|fulltime|part-time|part time|parttime|job type|employment type|position type|contract role"
    "|contract position"
    "|month contract|contract-to|contract to hire|independent contractor|fixed-term|fixed term|temporary|seasonal"
    "|volunteer role"
    "|volunteer position|freelance|vollzeit|teilzeit|temps plein|temps partiel|cdi|cdd|tiempo completo|jornada"
    "|tiempo parcial"
    "|medio tiempo|tempo integral|tempo pieno|voltijd|deeltijd|heltid|deltid|pełny etat"
    "|משרה מלאה|משרה חלקית|正社員|全职"
)

_HOURS = (
    r"(?P<full_time>full[ _-]?time|vollzeit|(?:temps|tempo) (?:plein|pieno|integral|complet)|(?:tiempo"
    r"|jornada) complet[oa]|voltijd"
    r"|heltid|pe[lł]ny etat|משרה מלאה|正社員|全职|cdi)"
    r"|(?P<part_time>part[ _-]?time|teilzeit|minijob|temps partiel|(?:tiempo|jornada|tempo) par[cz]ial"
    r"|medi[oa] (?:tiempo|jornada)"
    r"|meio periodo|deeltijd|deltid|משרה חלקית|兼职|per[ _]?diem|prn)"
)
_TEMPORARY = r"temporary|fixed[ _-]?term|seasonal|befristet|cdd|ftc|locum|(?:maternity|parental)(?: leave)? cover"
_IN_FIELD = Pattern(
    rf"\b(?=\w)(?:{_HOURS}|(?P<temporary>{_TEMPORARY}|temp|casual|interim|tijdelijk|temporal|short.term)"
    r"|(?P<contract>contract(?:or|ual)?|freelancer?|b2b|self.employed|c2c|1099)|(?P<volunteer>volunteer|voluntary)"
    r"|(?P<internship>intern(?:ship)?|apprentice(?:ship)?|trainee|stage|praktikum|co-?op"
    r"|(?:working )?student))(?![a-z])"
)
_PERMANENT = Pattern(r"\b(?:permanent|regular|festanstellung|unbefristet|indefinido|efetivo)")
_IN_TITLE = Pattern(
    rf"\b(?=\w)(?:{_HOURS}|(?P<temporary>{_TEMPORARY}|temp(?! control))"
    r"|(?P<contract>freelancer?|1099|contract.to.hire|(?:(?<=[(\[])|(?<=[-–,|:] )|(?<=month )"
    r"|(?<=months ))contract(?:or)?(?= ?(?:$|[-–,|/)\]]|role|position))"
    r"|contract(?:or)?(?=\)|$)(?<!general contractor))"
    r"|(?P<volunteer>volunteer(?! (?:coord|manag|serv|prog|engag|recruit|direct|and|&))|benevole|ehrenamt\w*))(?![a-z])"
)
_LABELLED = Pattern(
    r"\b(?:(?:job|employment|position|contract|work) (?:types?|status)|type of employment|schedule|hours|status"
    r"|type) ?:"
)
_DECLARED = Pattern(
    r"(?:\b(?:this|it|the)(?: \w+)? (?:is|will be)|\b(?:seeking|hiring|looking for)) (?:an? )?(?:[\w-]+,? ){0,3}?"
    r"(?=full|part|temporary|fixed|seasonal|freelance|volunteer|contract(?:or)?(?:[ -]to[ -]hire| role| position"
    r"| opportunity|,|$))"
)
_ABOUT_OTHERS = Pattern(
    r"employees|benefit|eligib|experience|conver|potential|possib|lead to|transition|return offer|salary|compensation"
    r"|pay\b|\bnot\b|staff|student|enrol|equivalent"
)
_ENGLISH_TERM = Pattern(
    r"full|part|temporary|fixed|seasonal|contract|freelance|volunteer|intern|student|stage|casual|temp\b|b2b"
)
# When several are named, the one that says most: a full-time internship is an internship.
_PRECEDENCE: tuple[Employment, ...] = ("internship", "volunteer", "contract", "temporary", "full_time", "part_time")


def read_employment(raw: RawAd, text: Text) -> Found[Employment] | None:
    """Systems default their field to full time, so a title that says otherwise wins."""
    field = (raw.employment_type or "")[:MAX_TITLE]
    stated, titled = _of_field(field), _of_title(raw.title[:MAX_TITLE])
    if titled and stated in (None, "full_time") and titled != stated:
        return Found(titled, "title", raw.title[:MAX_TITLE])
    if stated:
        return Found(stated, "employment_type", field)
    if found := _from_text(text):
        return found
    return Found("full_time", "employment_type", field) if _PERMANENT.re.search(fold(field)) else None


def _first(pattern: Pattern, words: str) -> Employment | None:
    named = {found.lastgroup for found in pattern.re.finditer(words)}
    return next((kind for kind in _PRECEDENCE if kind in named), None) if named else None


@lru_cache(maxsize=1024)
def _of_field(field: str) -> Employment | None:
    kind = _first(_IN_FIELD, fold(field))
    return None if kind == "contract" and _PERMANENT.re.search(fold(field)) else kind


def _of_title(title: str) -> Employment | None:
    return "internship" if seniority_of(title) == "intern" else _first(_IN_TITLE, fold(title))


def _from_text(text: Text) -> Found[Employment] | None:
    for start, end in text.sentences(_CUES):
        sentence = text.lower[start:end]
        if label := _LABELLED.re.search(sentence):
            value = sentence[label.end() :][:40] or text.lower[end + 1 : end + 40].partition("\n")[0]
            kind = _of_field(value.strip())
        elif declared := _DECLARED.re.search(sentence):
            kind = None if "not " in declared[0] else _first(_IN_FIELD, sentence[declared.end() :][:28])
        elif _ABOUT_OTHERS.re.search(sentence):
            continue
        else:
            kind = _first(_IN_TITLE, sentence) if len(sentence) < 60 or not _ENGLISH_TERM.re.search(sentence) else None
            kind = kind if kind in ("full_time", "part_time") or len(sentence) < 25 else None
        if kind:
            return text.found(kind, start, end, start)
    return None
