"""The level of a role, from its title, a level field, or the ad's own statement."""

from functools import lru_cache
from operator import itemgetter

from seam.messages.vocabulary import Seniority
from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.scan import MAX_TITLE, Found, Text, fold
from zones.core.reading.types import RawAd

_CUES = Cues(
    "entry-level|entry level|mid-level|mid level|senior-level|senior level|seniority|experience level|career level"
)

# Phrases in which a word of rank means something else. They are blanked before a title is read.
_TRAPS = Pattern(
    r"\b(?:lead (?:gen\w*|qualif\w+|development rep\w*|management|abatement|paint|to cash)"
    r"|seniors? (?:living|care(?:givers?)?|cent(?:er|re)|home(?! loan)|housing(?! officer)|citizens?|companion"
    r"|services(?! (?:engineer|consultant|architect))|community(?! (?:manager|nurse))|school|high(?![ -](?:volt|perf))"
    r"|secondary|apartments?)"
    r"|(?:for|with|to) seniors?|junior (?:high|school|college|kindergarten)|mid[- ](?:market|shift|atlantic|west|day"
    r"|enterprise|size\w*|cap|south)"
    r"|middle (?:school|east|office|market|grade)|(?:data|order) entry|(?:early|late|growth|seed)[- ]stage"
    r"|stage (?:manager|hand|tech\w+|crew)"
    r"|(?:ceo|cto|cfo|coo|founder|president)(?:'?s'?)? (?:office|associate|support|assistant)|(?:ex|former"
    r"|future)[- ]founder"
    r"|graduate (?:school|studies|admissions|medical|programs? (?:manager|coord\w+|director))"
    r"|(?:intern(?:ship)?s?|apprenticeships?) (?:programs? )?(?:manager|coordinator|recruiter|director|lead)(?! intern)"
    r"|(?:art|funeral|activit(?:y|ies)|casting|music|camp|choir|photography) director|head (?:start|office|and neck"
    r"|& neck))\b"
)
# What follows these names the boss, and not the role.
_BOSS = Pattern(
    r"\b(?:office of|(?:assistant|partner|advisor|reporting|support|[ep]a) to|assistant for|assistante? d[eu]"
    r"|assistenz de[rs]) .*"
    r"|(?:(?<=chief of staff)|(?<=executive assistant)|(?<=administrative assistant)).+"
)
_LEVEL_WORD = r"(?:entry|junior|jr|mid|intermediate|senior|sr|staff|lead|principal|i{1,3})"
_CHOICE = Pattern(rf"\b({_LEVEL_WORD})(?:\.?(?:[ -]level)?(?: ?/ ?|,? or | to |, (?=ii)){_LEVEL_WORD}\b)+")
_TECHNICAL = "engineer|scientist|developer|designer|architect|researcher|manager|analyst|swe|sre|recruiter|writer"
# In order: the first that matches decides.
_RANKS: tuple[tuple[Seniority, Pattern], ...] = tuple(
    (level, Pattern(rf"\b(?=\w)(?:{words})(?![a-z0-9])"))  # type: ignore[misc]
    for level, words in (
        (
            "intern",
            r"interns?|internships?|co-?op(?! (?:food|store))|extern(?:ship)?|(?:working|summer|placement) student"
            r"|student (?:worker|assistant|researcher)"
            r"|summer (?:analyst|associate)|industrial placement|\w*praktik(?:um|ant\w*)|werkstudent\w*|studentische"
            r"|stagiai?re?|^stage|stage(?= ?[-:)]|$)"
            r"|alternan(?:ce|te?)|becari[oa]|practicas|practicante|pasante|estagi(?:o|ari[oa])|tirocin\w+|stagista"
            r"|stazyst\w+|praktykant\w*"
            r"|стажер|インターン|实习生?|인턴",
        ),
        (
            "executive",
            r"chief(?! (?:of staff|engineer|architect|scientist|pilot|steward|mate))(?: [\w&,]+){1,4} officer"
            r"|chief executive|c[etfoi]o|cmo|ciso|chro|[se]?vp|vice.president\w*"
            r"|president|(?:managing|executive|general) director|general counsel|managing partner|co-?founder"
            r"|geschaftsfuhrer\w*|vorstand"
            r"|direct(?:eur|rice|ora?) general\w*|diretora? geral|amministratore delegato",
        ),
        (
            "lead",
            r"lead|(?:team|tech|group|shift|practice) ?leader|teamlead|principal|distinguished"
            rf"|staff\+?(?= (?!accountant)(?:[\w/&-]+ ){{0,4}}(?:{_TECHNICAL}))"
            r"|(?<=senior )staff|(?<=[,(-] )staff$|head|director|chief|engineering manager"
            r"|manager,? (?:of )?(?:\w+ )?engineering|supervisor|foreman|superintendent"
            r"|\w*leiter(?:in)?|\w*leitung|direct(?:eur|rice|ora)|diretora?|direttore|chef d'equipe|jef[ea]|lider"
            r"|teamleider|hoofd|kierownik|dyrektor"
            r"|руководитель|ведущий|ראש צוות",
        ),
        ("senior", r"senior|sr|snr|experimentee?|starszy|старший|בכיר\w*|シニア|高级|资深|시니어"),
        (
            "entry",
            r"junior|jr|jnr|entry|graduate|grad|early.careers?|trainee|apprentice(?:ship)?|in training|freshers?"
            r"|berufseinsteiger\w*|absolvent\w*|ausbildung"
            r"|azubi|auszubildende\w*|apprentie?|debutante?|aprendiz|mlodszy|младший|新卒"
            r"|associate (?:\w+ ){0,2}(?:engineer|developer|product manager|scientist|designer|analyst|consultant)",
        ),
        ("mid", r"mid|middle|intermediate|medior|pleno|confirmee?|semi.?senior|ssr|journeyman"),
        ("senior", r"(?<=\w )(?:iii|iv)"),
        ("mid", r"(?<=\w )ii|(?:engineer|developer|sde|analyst) 2"),
        ("entry", r"(?<=\w )i(?= ?(?:$|[-–,/(]))|(?:engineer|developer|sde|analyst) 1"),
    )
)
_SEMI_SENIOR = Pattern(r"semi.?senior")
_FIELD_VALUES: dict[str, Seniority | None] = {
    "executive": "executive", "associate": None, "mid-senior level": None, "mid_senior_level": None,
    "student": "intern", "experienced": "mid", "entry_level": "entry",
}  # fmt: skip
_STATED = Pattern(
    r"(?:\bthis is an?|\bthis (?:role|position) is(?: an?)?|\bthis|(?:seniority|experience"
    r"|career)(?: level)?:) (entry|mid|senior|junior)"
    r"(?:[- ]level|$)(?! (?:to|or)\b)|^(entry|mid|senior)[- ]level(?: position| role)?$"
)


@lru_cache(maxsize=8192)
def _level(title: str) -> Seniority | None:
    title = _SEMI_SENIOR.re.sub("mid", _TRAPS.re.sub("~", fold(title).replace("’", "'").replace("_", " ")))
    if _RANKS[0][1].re.search(title):
        return "intern"
    title = _CHOICE.re.sub(itemgetter(1), _BOSS.re.sub("", title))  # "Junior/Mid" is open from its first level
    return next((level for level, pattern in _RANKS[1:] if pattern.re.search(title)), None)


def seniority_of(title: str) -> Seniority | None:
    """The level that a title states. "Account Executive" and "Product Manager" state none."""
    return _level(" ".join(title[:MAX_TITLE].split()))


def read_seniority(raw: RawAd, text: Text) -> Found[Seniority] | None:
    """A title's own word comes first: level fields are coarse ("Mid-Senior level") and often left at a default."""
    if level := seniority_of(raw.title):
        return Found(level, "title", raw.title[:MAX_TITLE])
    field = (raw.seniority or "")[:MAX_TITLE].strip()
    if field and (level := _FIELD_VALUES.get(field.lower(), seniority_of(field))):
        return Found(level, "seniority", field)
    if raw.employment_type and seniority_of(raw.employment_type) == "intern" and "," not in raw.employment_type:
        return Found("intern", "employment_type", raw.employment_type[:MAX_TITLE])
    for start, end in text.sentences(_CUES):
        if (stated := _STATED.re.search(text.lower[start:end])) and (level := seniority_of(stated[1] or stated[2])):
            return text.found(level, start, end, start + stated.start())
    return None
