"""Employers' names: which spellings are one name, and which spelling to show."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

MAX_NAME = 200
SEARCHED_TEXT = 20_000

# How well a name is spelled, from worst to best.
GUESSED, SHOUTED, LEGAL, FROM_TEXT, STATED, BY_OPERATOR = range(6)


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ACCENTS = re.compile("[\u0300-\u036f]")
_SYMBOLS = re.compile(r"[™®©℠'\u2019]")
_SEPARATORS = re.compile(r"[\s!-/:-@\[-`{-~\u00a0-\u00bf\u2000-\u2bff\u3000-\u3003]+")
_DOMAIN = re.compile(r"(?<=\w)\.(?:com|io|co|net|org)\b|(?<=\w{4})careers?$")
_INITIALS = re.compile(r"\b(?:[a-z]\.){1,3}[a-z]\b")
_LEGAL_FORMS = word_set(
    "inc incorporated llc llp lp pllc pc pbc ltd limited corp corporation co plc gmbh mbh ag kg se ug bv nv sa sas "
    "sarl srl sl ab as aps oy oyj pty pte pvt ltda kk ulc and careers career"
)
_BOARD_SUFFIX = re.compile(r"(?<=\w{3})[-_]?(?:jobs|hq|inc)$")
_SOMEONE = "(?:comp[an]{2}y|employer|client|organi[sz]ation)"
_NOT_STATED = re.compile(
    rf"|na|nan|none|null|tbd|(?:the|our)?{_SOMEONE}(?:name)?|(?:an?)?{_SOMEONE}?(?:name)?"
    r"(?:unknown|confidential|undisclosed|anonymous|withheld|private|not(?:stated|specified|disclosed|available|provided)"
    rf"|unspecified|vertraulich|confidentiel|confidencial|vertrouwelijk)(?:{_SOMEONE}|jobs|careers|posting|search)?"
)
_JOINTS = re.compile(r" and |[ .'\u2019&+-]")
_WORD = re.compile(r"\w+")


class Spelling(NamedTuple):
    rank: int
    name: str

    def beats(self, other: "Spelling") -> bool:
        """A total order, so that the name shown does not depend on the order of the ads."""
        return (self.rank, other.name) > (other.rank, self.name)


def fold(text: str) -> str:
    """Without case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", _SYMBOLS.sub("", text))).casefold()


def words(text: str) -> list[str]:
    return _SEPARATORS.sub(" ", fold(text).replace("'", "")).split()


@lru_cache(maxsize=20_000)
def name_words(name: str) -> tuple[str, ...]:
    """The words that tell a company from others; none when the name states no employer."""
    text = _DOMAIN.sub("", fold(unquote(name[:MAX_NAME])).strip())
    found = words(_INITIALS.sub(lambda match: match[0].replace(".", ""), text).replace("&", " and "))
    while len(found) > 1 and found[-1] in _LEGAL_FORMS:
        found.pop()
    if _NOT_STATED.fullmatch("".join(found)):
        return ()
    return tuple(found[1:] if found[0] == "the" and len(found) > 1 else found)


@lru_cache(maxsize=20_000)
def name_key(name: str | None) -> str:
    """Equal for spellings of one name, and empty for no name."""
    found = name_words(name or "")
    return ("".join(word for word in found if word != "and") or "".join(found))[:MAX_NAME]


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
        if spelled := _spelled_in(text, name) or _spelled_in(text, _BOARD_SUFFIX.sub("", name)):
            return Spelling(SHOUTED if _is_shouted(spelled) else FROM_TEXT, spelled)
        return Spelling(GUESSED, " ".join(word[:1].upper() + word[1:] for word in re.split("[-_]+", name)).strip())
    if _is_shouted(name):
        spelled = _spelled_in(text, name)
        return Spelling(FROM_TEXT, spelled) if spelled and not spelled.isupper() else Spelling(SHOUTED, name)
    return Spelling(STATED if tuple(words(name.replace("&", " and "))[-1:]) == name_words(name)[-1:] else LEGAL, name)


def _is_shouted(name: str) -> bool:
    """A short name in capitals, such as IBM or KPMG, is initials."""
    return name.isupper() and len(name) > 4


def _spelled_in(text: str, name: str) -> str | None:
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
