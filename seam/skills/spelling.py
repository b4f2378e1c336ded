"""How spellings are compared: the folded form of a text, and the forms that one alias stands for."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = bytes(code if code > 127 else ord(chr(code).lower()) if chr(code).isalnum() else 32 for code in range(256))
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]+")
_COMMON_SIGNS = "’–—“”•"
_FIRST_WIDE = "\u1100"
_SIGNS = re.compile(r"(?<=\w)(\+\+?|#|\*)(?![^\W\d])")
_SIGN_NAMES = {"+": " plus ", "++": " plus plus ", "#": " sharp ", "*": " star "}
_BRITISH = re.compile(r"(?<=\w{3})is(?=ations?\b|ing\b|ed\b|ational\b)|(?<=mode)ll(?=ing)|(?<=counse)ll(?=ing)")
_AMERICAN = re.compile(r"(?<=\w{3})iz(?=ations?\b|ing\b|ed\b|ational\b)|(?<=mode)l(?=ing)|(?<=counse)l(?=ing)")
_OTHER_SPELLING = {"is": "iz", "iz": "is", "l": "ll", "ll": "l"}


@lru_cache(maxsize=8192)
def _fold_word(word: str) -> str:
    return "".join(map(_fold_letter, word))


def _fold_letter(letter: str) -> str:
    if not letter.isalnum():
        return " "
    return letter if _is_wide(letter) else unicodedata.normalize("NFD", letter.lower())[0]


def _is_wide(letter: str) -> bool:
    return unicodedata.east_asian_width(letter) == "W"


def _fold_run(run: re.Match[str]) -> str:
    if len(run[0]) < 32 and run[0][0] < _FIRST_WIDE and run[0][-1] < _FIRST_WIDE:
        return _fold_word(run[0])
    letters = [_fold_letter(letter) for letter in run[0]]
    # Chinese, Japanese and Korean put no space around a Latin word, so the letter beside it is the boundary.
    for edge, neighbour in ((0, run.start() - 1), (-1, run.end())):
        if run.string[neighbour : neighbour + 1].isalnum() and _is_wide(letters[edge]):
            letters[edge] = " "
    return "".join(letters)


def fold(text: str) -> str:
    """Lower case without accents, and a space for every other sign. Offsets into the text stay valid."""
    if not text.isascii():
        for sign in _COMMON_SIGNS:  # most English text is ASCII without these, which spares it the slower pass
            text = text.replace(sign, " ")
    if not text.isascii():
        text = _BEYOND_ASCII.sub(_fold_run, text)
    return text.encode().translate(_PLAIN).decode()


def _words(text: str) -> list[str]:
    """The folded words, with the signs that tell C from C++ and NET from .NET spelled out."""
    text = _SIGNS.sub(lambda sign: _SIGN_NAMES[sign[0]], text.strip())
    return fold(f"dot {text}" if text.startswith(".") else text).split()


def skill_id(name: str) -> str:
    return "-".join(_words(name))


def alias_key(text: str) -> str:
    """Two aliases with one key are one spelling. Case, accents, hyphens and a phrase's plural do not count."""
    words = _words(text.replace("&", " and "))
    if len(words) > 1:
        words[-1] = singular(words[-1])
    return _BRITISH.sub(_respell, " ".join(words))


def _respell(part: re.Match[str]) -> str:
    return _OTHER_SPELLING[part[0]]


def singular(word: str) -> str:
    if len(word) < 5 or not word.endswith("s") or word.endswith(("ss", "us", "sis", "ics", "js", "ops")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]


# Their plural is another thing: medicines are drugs, and SQLs are sales-qualified leads.
_NO_PLURAL = frozenset({"medicine", "geography", "sql"})


def plural(word: str) -> str:
    if word.endswith(("ss", "x", "ch", "sh")):
        return word + "es"
    if word.endswith(("s", "ing")) or word in _NO_PLURAL or not word[-1].isalpha():
        return word
    return word[:-1] + "ies" if word.endswith("y") and word[-2:-1] not in "aeou" else word + "s"


def variants(text: str, *, inflect: bool) -> list[str]:
    """Other folded forms of an alias: spaced, joined, British or American, and singular or plural."""
    forms = [fold(text).strip()]
    if "&" in text or "/" in text or " and " in text:
        tight = re.sub(r" ?([&/]) ?", r"\1", text.replace(" and ", "&"))
        for spelled in (tight, tight.replace("/", " / ").replace("&", " & "), tight.replace("&", " and ")):
            forms.append(fold(spelled).strip())
    if forms[0].count(" ") == 1 and len(forms[0]) > 5 and "&" not in text:
        forms.append(forms[0].replace(" ", ""))
    if "is" in forms[0] or "iz" in forms[0] or "ling" in forms[0]:
        forms += [pattern.sub(_respell, form) for form in forms for pattern in (_BRITISH, _AMERICAN)]
    if inflect:
        for form in list(forms):
            head, space, last = form.rpartition(" ")
            forms.append(head + space + plural(last))
            if head:
                forms.append(head + space + singular(last))
    return list(dict.fromkeys(forms))[1:]
