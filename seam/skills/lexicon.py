"""The published lexicon: all that a matcher needs, and nothing of how it was curated."""

from seam.messages.base import Message
from seam.messages.vocabulary import SkillKind


class Skill(Message, frozen=True, array_like=True, gc=False):
    id: str  # a stable slug, such as "kubernetes" or "c-plus-plus"
    name: str
    kind: SkillKind
    fields: tuple[str, ...]  # such as "software" or "health"; they decide what confirms an ambiguous alias
    broader: tuple[str, ...] = ()  # ids
    related: tuple[str, ...] = ()


class Alias(Message, frozen=True, array_like=True, gc=False):
    """A matchable spelling. A skill's name matches only if it is among its aliases."""

    text: str
    skill: str
    ambiguous: bool = False  # also an ordinary word or name, so it needs a confirming term nearby


class Lexicon(Message, frozen=True):
    version: str  # a hash of the content
    skills: tuple[Skill, ...]
    aliases: tuple[Alias, ...]
