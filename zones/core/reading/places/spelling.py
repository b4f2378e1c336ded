"""One spelling for each place name, whatever its case, accents and punctuation."""

import re

from seam.spelling import plain

WORD = re.compile(r"[^\W_]+|&")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ħ": "h"})
_SHORT = {"saint": "st", "sankt": "st", "sainte": "ste", "fort": "ft", "mount": "mt", "&": "and", "township": "twp"}
# Words that say what kind of region it is, and that people leave out.
_REGION_KINDS = re.compile(
    r"\b(?:state|province|provincia|region|regiao|prefecture|governorate|county|district|department|departamento|oblast"
    r"|voivodeship|canton|kanton|emirate|municipality|division|territory|parish|city|lan|kraj|sheng|shi|of|de|del"
    r"|the)\b"
)


def split_words(text: str) -> list[str]:
    return text.split()


def word_key(word: str) -> str:
    word = word.casefold()
    return _SHORT.get(word, word) if word.isascii() else word.translate(_LETTERS)


def key(name: str) -> str:
    if name.isascii() and name.isalpha():
        return word_key(name)
    return " ".join(map(word_key, WORD.findall(plain(name))))


def region_key(name: str) -> str:
    """Spell "Province of Córdoba" and "Cordoba Province" alike."""
    return " ".join(_REGION_KINDS.sub("", key(name)).split())
