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

# What else a word is written as. Countries and towns are indexed under their full names.
OTHER_FORMS = {
    "senior": ("sr", "snr"), "sr": ("senior", "snr"), "snr": ("senior", "sr"),
    "junior": ("jr", "jnr"), "jr": ("junior", "jnr"), "jnr": ("junior", "jr"),
    "manager": ("mgr",), "mgr": ("manager",), "assistant": ("asst",), "asst": ("assistant",),
    "vp": ("vice president",), "nyc": ("new york",), "uk": ("united kingdom",), "usa": ("united states",),
    "uae": ("united arab emirates",),
}  # fmt: skip


def words(text: str) -> list[str]:
    """Lower-case words without accents. C++, C#, .NET and R&D are words."""
    plain = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return _WORD.findall(unicodedata.normalize("NFC", _DROPPED.sub("", plain)))


def folded(text: str) -> str:
    return " ".join(words(text))


def plain_title(title: str) -> str:
    """A title as it is counted, suggested and embedded."""
    return " ".join(_GENDER_MARK.sub(" ", title).split()).strip(" ,-")[:200]


def plurals(word: str) -> set[str]:
    """The word in the singular and the plural."""
    if word in _OWN_MEANING or len(word) < 3 or not (word.isascii() and word.isalpha()):
        return {word}
    singulars = [base for base in _bases(word) if _plural(base) == word]
    return {word, *(singulars or [_plural(word)])} - _OWN_MEANING


def verb_forms(word: str) -> set[str]:
    """Manage, managed, managing. Never a derived noun: an accountant is no account."""
    if word in _OWN_MEANING or not (word.isascii() and word.isalpha()):
        return set()
    bases = [base for base in _bases(word) if word in _inflected(base)] or [word]
    return {form for base in bases for form in _inflected(base)} - _OWN_MEANING - plurals(word)


def _bases(word: str) -> set[str]:
    guesses = {word[:-cut] + tail for cut in range(1, 5) for tail in ("", "e", "y")} - {word}
    return {base for base in guesses if len(base) > 2}


def _plural(base: str) -> str:
    if re.search("[^aeiou]y$", base):
        return base[:-1] + "ies"
    return base + "es" if base.endswith(("s", "x", "z", "ch", "sh")) else base + "s"


def _inflected(base: str) -> set[str]:
    if len(base) < 4:  # "car" and "caring" are strangers
        return set()
    stems = {base.removesuffix("e")}
    if re.search("[^aeiou][aeiou][bdglmnprt]$", base):
        # One syllable always doubles: "plan" gives "planning", and "planing" belongs to "plane".
        stems = {base + base[-1]} | ({base} if len(re.findall("[aeiou]+", base)) > 1 else set())
    past = {base[:-1] + "ied"} if _plural(base).endswith("ies") else {stem + "ed" for stem in stems}
    return {base, _plural(base), *past, *(stem + "ing" for stem in stems)}
