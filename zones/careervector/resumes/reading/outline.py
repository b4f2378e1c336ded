"""Which part of a résumé each line belongs to."""

import re
from typing import Literal, NamedTuple

from seam.skills.spelling import fold

# "top" is what precedes the first heading. "aside" says nothing of what the person can do at work.
Part = Literal["name", "top", "contact", "summary", "work", "skills", "education", "other", "aside"]

_HEADINGS: dict[Part, str] = {
    "contact": "contact|contacts|contact (?:information|details|info|me)|personal (?:information|details|data)|profiles"
    "|social media|social|links|kontakt|personliche daten|coordonnees|contacto|datos personales",
    "summary": r"(?:\w+ )?(?:summary|objective|profile|statement)|about|about me|info|basics|profil|perfil|uber mich",
    "work": r"(?:(?!volunteer)\w+ ){0,2}experiences?|work|employment|(?:work|employment|career|professional) history"
    r"(?: and \w+)?|career|berufserfahrung|werdegang|experiences? professionnelles?|experiencia(?: \w+)?|werkervaring",
    "skills": r"(?:(?:technical|key|core|professional|computer|relevant|additional|other|hard|soft) )?"
    r"(?:skills|competencies)(?: profile| summary|(?: and)? (?:abilities|tools|interests|expertise|technologies))?"
    "|technologies|tech stack|(?:areas of )?expertise|strengths|languages|kenntnisse|fahigkeiten|sprachen|competences"
    "|langues|habilidades|idiomas|vaardigheden|talen",
    "education": r"education(?:(?: and)? \w+)?|academic background|ausbildung|formation|educacion|formacion|opleiding",
    "other": r"(?:\w+ )?projects?|(?:licen[cs]es (?:and )?)?certifi(?:cations?|cates)(?:(?: and)? licen[cs]es)?|courses"
    r"|volunteer(?:ing| experience| work)?|service|research interests|additional information|achievements|patents"
    "|speaking|writing|samples",
    "aside": r"(?:personal |other )?(?:interests|hobbies)(?:(?: and)? (?:interests|hobbies|activities))?|activities"
    r"|(?:professional )?(?:references|referees|affiliations?|memberships?)|testimonials|reading|governance"
    r"|(?:selected )?publications|(?:honou?rs (?:and )?)?awards(?:(?: and)? \w+)?|recognition|extracurricular(?: \w+)?"
    "|hobbys|interessen|referenzen|loisirs|centres d interets?|intereses|aficiones",
}
_HEADING = re.compile("|".join(f"(?P<{part}>{words})" for part, words in _HEADINGS.items()))
# In a list of skills these are items, unless they are written as headings are.
_ALSO_SKILLS = re.compile(
    r"social media|writing|speaking|reading|service|(?:user|customer|patient|client|guest|developer) experience"
    r"|education \w+"
)
_GUTTER = re.compile(r"((?:[A-Z]{4,} ){1,2})(?=[A-Z][a-z]|[^\w\s])")
_LABELLED_ASIDE = re.compile(r"\W*(?:(?:personal )?interests|hobbies|hobbys|references)\b", re.IGNORECASE)
_TITLE_OF_DOCUMENT = re.compile(r"resume|curriculum vitae|cv|lebenslauf|(?:last )?updated .*|[\d ]*")
_EMAIL = re.compile(r"\w@[\w-]{1,63}\.\w")
_LONGEST_HEADING = 45
_LONGEST_ASIDE = 25  # lines; past them a heading was probably missed, and a skill lost is worse than one too many


class Line(NamedTuple):
    part: Part
    text: str


def outline(text: str) -> list[Line]:
    lines: list[Line] = []
    part: Part = "top"
    length = 0
    for line in text.splitlines():
        if heading := _heading(line, part):
            part, length = heading, 0
            continue
        if (gutter := _GUTTER.match(line)) and (heading := _heading(gutter[1], part)):
            part, length, line = heading, 0, line[gutter.end() :]
        length += 1
        if part in ("aside", "contact") and length > _LONGEST_ASIDE:
            part = "other"
        lines.append(Line("aside" if _LABELLED_ASIDE.match(line) else part, line))
    return _with_name(lines)


def _heading(line: str, within: Part) -> Part | None:
    if len(line) > _LONGEST_HEADING or line[0].islower() or line.startswith("- ") or line.endswith("."):
        return None
    words = " ".join(fold(line).split())
    if re.fullmatch(r"(?:\w )+\w", words):  # letter-spaced
        words = words.replace(" ", "")
    is_marked = line.isupper() or line.endswith(":")
    if not is_marked and (line[0] == "•" or ":" in line or (within == "skills" and _ALSO_SKILLS.fullmatch(words))):
        return None
    found = _HEADING.fullmatch(words)
    return found.lastgroup if found else None  # type: ignore[return-value]


def _with_name(lines: list[Line]) -> list[Line]:
    """The name comes first, unless a sidebar does. Then it stands just above the first e-mail address."""
    if not lines:
        return lines
    start = 0
    email = next((at for at, line in enumerate(lines) if _EMAIL.search(line.text)), None)
    if email is not None and lines[0].part != "top" and lines[email].part in ("aside", "skills", "education", "other"):
        start = max(email - 2, 0)
        lines[start : email + 1] = [Line("top", line.text) for line in lines[start : email + 1]]
    for at, line in enumerate(lines[start : start + 4], start):
        if line.part in ("top", "contact") and not _TITLE_OF_DOCUMENT.fullmatch(fold(line.text).strip()):
            name, *rest = re.split(r" [|•·–—-] |, ", line.text, maxsplit=1)
            if _is_name(name) and len(lines) > 1:
                lines[at : at + 1] = [Line("name", name), *(Line(line.part, text) for text in rest)]
            break
    return lines


def _is_name(text: str) -> bool:
    words = text.split()
    return 2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper() and not re.search(r"[\d:@/]", text)
