"""The lexicon that Core publishes, and the credits that its sources are owed."""

from typing import Annotated

from msgspec import Meta

from seam.messages.base import Message, Request
from seam.skills.lexicon import Lexicon


class LexiconUpdate(Message, frozen=True):
    version: str
    lexicon: Lexicon | None  # `None` when it is unchanged: the caller already holds this version


class GetLexicon(Request[LexiconUpdate], frozen=True):
    operation = "lexicon.get"

    known_version: Annotated[str, Meta(max_length=100)] | None = None


class Credit(Message, frozen=True):
    name: str
    text: str
    licence: str
    url: str


class GetCredits(Request[tuple[Credit, ...]], frozen=True):
    """The taxonomies that have been imported."""

    operation = "lexicon.credits"
