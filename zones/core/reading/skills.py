"""The skills that an ad asks for."""

from seam.messages.document import Document, Mention
from seam.skills.matcher import Matcher
from zones.core.reading.types import Skills

VERSION = 1


def read_skills(document: Document, company: str | None, matcher: Matcher) -> Skills:
    found = matcher.find(document.text)
    return Skills(tuple(Mention(f.skill.id, f.skill.name, f.skill.kind, f.start, f.end, True) for f in found))
