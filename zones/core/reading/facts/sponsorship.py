"""Whether the employer will sponsor a visa."""

from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.scan import Found, Text

_CUES = Cues("sponsor|visa|visum|immigration|h-1b|h1b|work permit|patrocin|parrain")

_SPONSOR = Pattern(
    r"sponsor|(?<=\bno )h-?1-?b|h-?1-?b transfers? (?=(?:are |is )?(?:welcome|accepted|not))|patrocin|parrain"
    r"|(?:visas?|visum|immigration|work permits?)(?:(?:,| and| &| or|/"
    r"| und) ?\w+)?(?: \w+)?[ -]?"
    r"(?:support|assistance|help|unterstützung|costs|fees)\b"
    r"|(?:support|help|assist|unterstütz)\w* (?:\w+,? ){0,5}(?:visa|visum|work permit)"
)
_IMMIGRATION = Pattern(
    r"\bvisas?\b|visum|visado|visto\b|immigra|h-?1-?b|work permit|green card|authori[sz](?:ed|ation)|(?:right"
    r"|eligib\w+) to work"
    r"|work (?:eligib|rights)|employment.based|skilled worker|citizen|permanent resid|\b(?:opt|cpt|lmia|c2c|w-?2)\b"
    r"|(?:employment|employer|work) sponsorship|sponsorship for (?:employment|work)|relocation"
)
# With no word of visas, only these set phrases are about them.
_SET_PHRASE = Pattern(
    r"sponsorships?(?: for this \w+)?:? (?:is |will |are )?(?:not |un|currently |be )*(?:available|offered|provided"
    r"|possible|accepted|yes|no\b)"
    r"|\b(?:no|without|requir\w+|need(?:ing| for)?|eligible for|(?:offer|provide|support)(?:ing)?) (?:\w+ )?sponsorship"
    r"(?= ?$|[.,;)!]| (?:at this|for th|now|is|available|in the|of any|to work))"
    r"|(?:to|not|can|will|cannot) sponsor(?= ?$|[.,;)!]| (?:at this|for th|candidat|applicant|individuals"
    r"|international))"
)
_OTHER_KIND = Pattern(
    r"(?:company|employer|state|government|executive|event|project|business|study|bank)[- ]sponsor(?:ed"
    r"|s?\b)(?! (?:work|visa|immig))"
    r"|clearance|export licen[sc]e|licen[sc]e sponsor"
)
_BUSINESS = Pattern(r"(?:executive|event|corporate|brand|conference) sponsorship|mastercard")
_QUALIFICATION = Pattern(r"certif|permit\b|training|tuition|degree|exam")
_IS_AVAILABLE = Pattern(r"ship (?:is )?available")
_DUTY = Pattern(
    r"^(?:manag|coordinat|oversee|administer|handl|own|lead|advis|process|partner|assist|support)(?:e|ing)? (?!with)"
    r"|experience (?:with|in|manag)|knowledge of"
    r"|familiar|\?$|^(?:will|do|are) you"
)
_REFUSAL = Pattern(
    r"(?:\b(?:no|not|unable|cannot|without|never|neither|nor|ineligible|unwilling|kein\w*|nicht|ohne|pas|sans|sin|não"
    r"|geen)\b|n't)"
)
_REFUSAL_AFTER = Pattern(
    r"(?:\bnot|n't|cannot|no longer) (?:\w+ ){0,3}?(?:available|offered|provided|possible|supported|considered"
    r"|eligible|option|accepted"
    r"|sponsored|able)|unavailable|ineligible|[:?–-] ?(?:no|none|not)\b|nicht"
)
_HEDGE = Pattern(
    r"guarantee|(?:for )?(?:every|all) (?:role|candidat|position|case)|not (?:only|a (?:problem|barrier))"
    r"|whether or not|with or without"
)
_OFFER = Pattern(
    r"availab|offer|provid|\b(?:we|will|can|do|may|to) (?:\w+ ){0,2}(?:sponsor|support|help|assist|cover)|consider"
    r"|eligible|possible|\byes\b"
    r"|open to|includ|\bsponsors\b|supported|biete|unterstütz|ofrec|disponib"
)


def read_sponsorship(text: Text) -> Found[bool] | None:
    """A refusal wins over an offer, since the offer is often the employer's boilerplate and the refusal the role's."""
    offer = None
    for start, end in text.sentences(_CUES):
        sentence = text.lower[start:end]
        if (word := _SPONSOR.re.search(sentence)) is None:
            continue
        stance = _stance(sentence, word.start(), word.end())
        if stance is False:
            return text.found(False, start, end, start + word.start())
        if stance and not offer:
            offer = text.found(True, start, end, start + word.start())
    return offer


def _stance(sentence: str, start: int, end: int) -> bool | None:
    if not (_IMMIGRATION.re.search(sentence) or _SET_PHRASE.re.search(sentence)):
        return None
    if not _IMMIGRATION.re.search(sentence) and _QUALIFICATION.re.search(sentence):
        return None
    if _BUSINESS.re.search(sentence):
        return None
    if "visa" not in sentence and _OTHER_KIND.re.search(sentence) and not _SET_PHRASE.re.search(sentence):
        return None
    if _DUTY.re.search(sentence) and not sentence.startswith("support for"):
        return None
    clause = sentence[:start].rpartition(" but ")[2].rpartition(";")[2][-220:]
    if _IS_AVAILABLE.re.match(sentence, end):  # "No agencies, visa sponsorship available"
        clause = clause.rpartition(",")[2] if clause.count(",") == 1 else clause
    if _REFUSAL.re.search(clause) or _REFUSAL_AFTER.re.search(sentence[end : end + 130].partition(" but ")[0]):
        return None if _HEDGE.re.search(sentence) else False
    return True if _OFFER.re.search(sentence) or len(sentence) < 70 else None
