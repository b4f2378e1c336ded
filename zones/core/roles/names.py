"""Employers' names: slugs, and which spelling to show."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from seam.names import MAX_NAME, fold, name_key, name_words, words

SEARCHED_TEXT = 20_000

# How well a name is spelled, from worst to best.
GUESSED, SHOUTED, LEGAL, FROM_TEXT, STATED, BY_OPERATOR = range(6)

_BOARD_SUFFIX = re.compile(r"(?<=\w{3})[-_]?(?:jobs|hq|inc)$")
_JOINTS = re.compile(r" and |[ .'\u2019&+-]")
_WORD = re.compile(r"\w+")


class Spelling(NamedTuple):
    rank: int
    name: str

    def beats(self, other: Spelling) -> bool:
        """A total order, so that the name shown does not depend on the order of the ads."""
        return (self.rank, other.name) > (other.rank, self.name)


def glued(name: str) -> str:
    """As `name_key`, but with "and" kept, as a slug such as "figandfern" keeps it."""
    return "".join(name_words(name))


def slug(name: str) -> str:
    return "-".join(name_words(name))[:MAX_NAME]


def is_slug(name: str) -> bool:
    return name.isascii() and " " not in name and (name.islower() or ("-" in name and len(name) > 12))


def spelling(name: str, text: str = "") -> Spelling:
    """The name to show for an employer that an ad with this text calls `name`."""
    name = " ".join(unquote(name).split())[:MAX_NAME]  # a board's token comes from its address
    if is_slug(name):
        if spelled := spelled_in(text, name) or spelled_in(text, _BOARD_SUFFIX.sub("", name)):
            return Spelling(SHOUTED if _is_shouted(spelled) else FROM_TEXT, spelled)
        return Spelling(GUESSED, " ".join(word[:1].upper() + word[1:] for word in re.split("[-_]+", name)).strip())
    if _is_shouted(name):
        spelled = spelled_in(text, name)
        return Spelling(FROM_TEXT, spelled) if spelled and not spelled.isupper() else Spelling(SHOUTED, name)
    return Spelling(STATED if tuple(words(name.replace("&", " and "))[-1:]) == name_words(name)[-1:] else LEGAL, name)


def _is_shouted(name: str) -> bool:
    """A short name in capitals, such as IBM or KPMG, is initials."""
    return name.isupper() and len(name) > 4


def spelled_in(text: str, name: str) -> str | None:
    """The commonest capitalised way in which the text writes a slug."""
    key = name_key(name)
    found = Counter(spelled for spelled in _spellings(text[:SEARCHED_TEXT], key) if not spelled.islower())
    return max(found, key=lambda spelled: (not spelled.isupper(), found[spelled]), default=None)


def _spellings(text: str, key: str) -> Iterator[str]:
    lead = r"\W{0,3}".join(map(re.escape, key[:3]))
    for start in re.finditer(rf"\b{lead}", text, re.IGNORECASE) if key else ():
        window = text[start.start() : start.start() + 2 * len(key) + 8]
        if any(form.startswith(key) for form in _forms(window)):
            openings = (window[: word.end()] for word in _WORD.finditer(window))
            yield from (opening for opening in openings if key in _forms(opening))


def _forms(text: str) -> tuple[str, str]:
    text = fold(text)
    return _JOINTS.sub("", text), _JOINTS.sub("", text.replace("&", "and").replace(" and ", "and"))
