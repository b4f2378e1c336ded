"""An ad's text as the readers of facts see it: in lower case, a sentence at a time."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter

from msgspec import Struct

from seam.messages.document import Block, Document
from zones.core.reading.cues import Cues, scan

MAX_TITLE = 300  # characters of a title or other short field that are read
_MAX_HITS = 200  # for one fact
_REACH = 260  # how far a sentence is followed to each side
_EXCERPT = 200
_SENTENCE_END = re.compile(
    r"[.!?\n。](?:(?<=[\n。])|(?<!\b\w\.)(?<!\b(?:vs|ca|sr|jr|rs|kr|no|ph)\.)(?<!\b(?:min|max|etc|inc|exp|yrs|bzw)\.)"
    r"(?<!approx\.)(?<!mind\.)(?<!incl\.) )"
)
_START = attrgetter("start")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+[+#]*")


class Found[T](Struct, frozen=True):
    value: T
    source: str
    words: str


class Text:
    """A document, with its text in lower case at the same offsets."""

    def __init__(self, document: Document) -> None:
        self.document = document
        scanned = scan(document.text)
        self.lower, self.hits = scanned.lower, scanned.hits
        has_title = document.blocks and document.blocks[0].kind == "title"
        self.title_end = document.blocks[0].end if has_title else 0

    def sentence(self, at: int) -> tuple[int, int]:
        floor = max(0, at - _REACH)
        start = self.lower.rfind("\n", floor, at) + 1 or floor
        for stop in _SENTENCE_END.finditer(self.lower, start, at + 1):
            start = min(stop.end(), at)
        after = _SENTENCE_END.search(self.lower, at + 1, at + _REACH)
        return start, after.start() if after else min(len(self.lower), at + _REACH)

    def sentences(self, cues: Cues) -> Iterator[tuple[int, int]]:
        """Each sentence that holds a cue, once."""
        end = 0
        for _, at, _ in self.hits.get(cues, ())[:_MAX_HITS]:
            if at >= end:
                start, end = self.sentence(at + 1)
                yield start, end

    def above(self, at: int, lines: int) -> Iterator[Block]:
        """The blocks before the one at this offset, nearest first."""
        index = bisect_right(self.document.blocks, at, key=_START) - 1
        return reversed(self.document.blocks[max(0, index - lines) : max(0, index)])

    def heading(self, at: int) -> str:
        for block in self.above(at, 25):
            if block.kind == "heading":
                return self.lower[block.start : block.end]
        return ""

    def found[T](self, value: T, start: int, end: int, at: int) -> Found[T]:
        """A value read from the sentence between `start` and `end`, quoted around `at`."""
        text = self.document.text
        first = start if end - start <= _EXCERPT else max(start, min(at - _EXCERPT // 2, end - _EXCERPT))
        words = text[first : min(end, first + _EXCERPT)]
        if first > start:
            words = "… " + words.split(" ", 1)[-1]
        if first + _EXCERPT < end:
            words = words.rsplit(" ", 1)[0] + " …"
        return Found(value, "title" if at < self.title_end else "description", words.strip())


def fold(title: str) -> str:
    """Lower case, with no accents."""
    title = title[:MAX_TITLE].casefold()
    if title.isascii():
        return title
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", title))).replace("ł", "l")


def words_of(title: str) -> list[str]:
    return _WORD.findall(fold(title))
