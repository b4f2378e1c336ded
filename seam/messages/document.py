"""An ad's text with its structure. Markup never survives this form, so nothing in an ad can run in a page."""

from typing import Literal

from seam.messages.base import Message
from seam.messages.vocabulary import SkillKind

BlockKind = Literal["title", "heading", "paragraph", "item"]


class Block(Message, frozen=True, array_like=True, gc=False):
    kind: BlockKind
    start: int
    end: int


class Link(Message, frozen=True, array_like=True, gc=False):
    url: str  # http or https only
    start: int
    end: int


class Document(Message, frozen=True):
    """`text` holds one block a line, without bullet marks. The ad's title, if it has one, is the first."""

    text: str = ""
    blocks: tuple[Block, ...] = ()
    links: tuple[Link, ...] = ()


class Mention(Message, frozen=True, array_like=True, gc=False):
    """One naming of a skill, at `text[start:end]` of a document."""

    id: str
    name: str
    kind: SkillKind
    start: int
    end: int
    required: bool
