"""What a word is. Ads and queries both pass through here, so they cannot disagree."""

import re
import unicodedata

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # Thai, kana, Han, Hangul: a character is a word
_WORD = re.compile(rf"c\+\+|[cfj]#|\.net\b|[a-z]&[a-z]\b|[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_DROPPED = re.compile(r"[\u0300-\u036f\u00ad\u200b]|(?<=\w)['\u2019]s\b")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "\u0131": "i", "™": "", "®": ""})
_GENDER_MARK = re.compile(r"\(?\b[mwfhdx](?:\s?[/|]\s?[mwfhdx]){1,3}\b\)?|\(all genders?\)", re.IGNORECASE)

# Each of these looks like a form of a shorter word, but names other work: accounting is not accounts.
_OWN_MEANING = frozenset(
    """accounting advanced bearing billing boarding booking branding building casting catering clearing clothing
    coating dressing earning evening fencing fielding fitting flooring funding goods grounds hearing heading holding
    housing learning lighting listing living marketing meeting mining morning news nothing offering opening packaging
    parking physics piping positioning processing programming rating reading relations roofing sales securities
    setting shipping shopping spring staffing string training united wedding""".split()  # noqa: SIM905
)


def words(text: str) -> list[str]:
    """Lower-case words without accents. C++, C#, .NET and R&D are words."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return _WORD.findall(unicodedata.normalize("NFC", _DROPPED.sub("", plain)))


def folded(text: str) -> str:
    return " ".join(words(text))


def plain_title(title: str) -> str:
    """A title as it is counted, suggested and embedded."""
    return " ".join(_GENDER_MARK.sub(" ", title).split()).strip(" ,-")[:200]


def forms(word: str) -> set[str]:
    """The word's plural or singular, and its verb forms. Never a derived noun: an accountant is no account."""
    if len(word) < 4 or not (word.isascii() and word.isalpha()):
        return {word, f"{word}s"} if len(word) == 3 and word.isalpha() and word[-1] != "s" else {word}
    if word in _OWN_MEANING:
        return {word}
    found = {word}
    for base in _bases(word):
        found |= _inflected(base)
    return found - _OWN_MEANING


def _bases(word: str) -> set[str]:
    guesses = {word[:-cut] + tail for cut in range(1, 5) for tail in ("", "e", "y")}
    return {base for base in guesses if len(base) > 2 and word in _inflected(base)} or {word}


def _inflected(base: str) -> set[str]:
    consonant_y = base[-1] == "y" and base[-2] not in "aeiou"
    hissing = base.endswith(("s", "x", "z", "ch", "sh"))
    nouns = {base, base[:-1] + "ies" if consonant_y else base + "es" if hissing else base + "s"}
    if len(base) < 4:  # "car" and "caring" are strangers
        return nouns
    stems = {base.removesuffix("e")}
    if re.search("[^aeiou][aeiou][bdglmnprt]$", base):
        # One syllable always doubles: "plan" gives "planning", and "planing" belongs to "plane".
        stems = {base + base[-1]} | ({base} if len(re.findall("[aeiou]+", base)) > 1 else set())
    past = {base[:-1] + "ied"} if consonant_y else {stem + "ed" for stem in stems}
    return nouns | past | {stem + "ing" for stem in stems}
