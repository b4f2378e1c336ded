"""Which spellings of an employer's name are one name."""

import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

MAX_NAME = 200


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
_SOMEONE = "(?:comp[an]{2}y|employer|client|organi[sz]ation)"
_NOT_STATED = re.compile(
    rf"|na|nan|none|null|tbd|(?:the|our)?{_SOMEONE}(?:name)?|(?:an?)?{_SOMEONE}?(?:name)?"
    r"(?:unknown|confidential|undisclosed|anonymous|withheld|private|not(?:stated|specified|disclosed|available|provided)"
    rf"|unspecified|vertraulich|confidentiel|confidencial|vertrouwelijk)(?:{_SOMEONE}|jobs|careers|posting|search)?"
)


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
