"""Whether a role needs a government security clearance, held or to be obtained."""

from zones.core.reading.cues import Cues, Pattern
from zones.core.reading.facts.scan import Found, Text

_CUES = Cues(
    "clearance|ts/sci|top secret|public trust|cleared|vetting|sicherheitsüberprüfung|habilitation|סיווג"
    "|reliability status"
)

_CLEARANCE = Pattern(
    r"\b(?:security|secret|ts|sci|dod|doe|government|federal|q|l|sc|dv|ctc|nv-?[12]|baseline|nato|active"
    r"|poly(?:graph)?|trust)"
    r"[)\"”]?(?:[- ]level)?(?: \(\w+\))? clearance|\bts/sci\b|top secret(?! (?:sauce|project|recipe|product))|\b(?:sc"
    r"|dv"
    r"|security)[- ]cleared|developed vetting|reliability status"
    r"|public trust (?:position|background|determination|suitab)|(?:obtain|maintain|hold) an? (?:public trust"
    r"|clearance)"
    r"|^clearance(?: level| required)?(?::|$)|\bno clearance|sicherheitsüberprüfung|habilitation (?:secret|défense"
    r"|confidentiel)|סיווג ב"
)
_NOT_NEEDED = Pattern(
    r"\bno (?:\w+ ){0,2}clearance|(?:not|n't) (?:require|need)\w* (?:\w+ ){0,4}clearance"
    r"|clearance (?:\w+ )?not (?:required|needed|necessary)"
    r"|clearance[\w /]{0,30}[:?] ?(?:none|no\b|n/a|not )"
)
_LABEL = Pattern(
    r"(?:security )?clearance(?: (?:level|type|status|requirements?)| [\w /]{1,30}:|:)?|security clearance required:"
)
_ANSWER = Pattern(r": .*\b(?:yes|no|none|not|n/a|secret|ts|sci|trust|clearance|sc|dv|required)\b")
_OTHER_KIND = Pattern(r"arrest|conviction|airport|airline|fingerprint|child abuse")
_TO_OBTAIN = Pattern(r"(?:ability|able|eligib\w+|willing\w*) (?:\w+ ){0,3}(?:obtain|for|get|gain|undergo)|must")
_OPTIONAL = Pattern(
    r"prefer|a plus|nice.to.have|bonus|desir|an asset|advantage|beneficial|helpful|not required"
    r"|\bmay (?:\w+ )?(?:require|be|need)"
    r"|(?:some|certain) (?:\w+ )?(?:roles|positions)|if (?:required|applicable)|יתרון"
)


def read_clearance(text: Text) -> Found[bool] | None:
    """A clearance that is only preferred, or that some roles may need, is not stated as needed."""
    denial = None
    for start, end in text.sentences(_CUES):
        sentence = text.lower[start:end]
        if (word := _CLEARANCE.re.search(sentence)) is None:
            continue
        if _OTHER_KIND.re.search(sentence):
            continue
        if start >= text.title_end and (_LABEL.re.fullmatch(sentence) or sentence.endswith((":", "?"))):
            end = text.sentence(min(end + 1, len(text.lower)))[1]  # its value is on the next line
            sentence = text.lower[start:end].replace(":", "").replace("?", "").replace("\n", ": ")
            if not _ANSWER.re.search(sentence, word.end()):
                continue
        if _NOT_NEEDED.re.search(sentence) and not _TO_OBTAIN.re.search(sentence):
            denial = denial or text.found(False, start, end, start + word.start())
        elif _is_needed(sentence, text.heading(start)):
            return text.found(True, start, end, start + word.start())
    return denial


def _is_needed(sentence: str, heading: str) -> bool:
    if _OPTIONAL.re.search(sentence):
        return bool(_TO_OBTAIN.re.search(sentence)) and ("must" in sentence or "is required" in sentence)
    return "requir" in sentence or "must" in sentence or "requir" in heading or not _OPTIONAL.re.search(heading)
