"""The occupation group that a job title belongs to."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from zones.core.reading.facts.scan import MAX_TITLE, Found, Text, words_of
from zones.core.reading.types import RawAd

_PARTS = re.compile(r"[,(|:;\[]| [-–—] | (?:for|at|to|in) ")
_SOFTWARE_WORK = re.compile(r"software engineering|software development|codebase|distributed systems|microservices")
_LONGEST_PHRASE = 4
_SHORTEST_STEM = 5
_TRADE, _FIELD, _VAGUE = 3, 2, 1
_TECHNICAL = frozenset(["software", "data", "it", "engineering"])
_BUILDERS = frozenset(
    ["engineer", "engineers", "engineering", "architect", "ingenieur", "ingeniero", "engenheiro", "ingegnere",
     "inzynier"]
)  # fmt: skip


class _Term(NamedTuple):
    weight: int
    group: str


def occupation_phrases() -> dict[str, dict[str, str]]:
    """For each group, its lists of phrases with commas between."""
    return tomllib.loads(files(__package__).joinpath("occupations.toml").read_text(encoding="utf-8"))


@cache
def _terms() -> dict[str, _Term]:
    return {
        " ".join(words_of(phrase)): _Term(weight, group)
        for group, lists in occupation_phrases().items()
        for name, weight in (("vague", _VAGUE), ("fields", _FIELD), ("trades", _TRADE))
        for phrase in lists.get(name, "").split(",")
        if phrase.strip()
    }


@cache
def _unspaced_terms() -> list[str]:
    """Terms in scripts that put no space between words."""
    return sorted((term for term in _terms() if term >= "\u0e00"), key=len, reverse=True)


@cache
def _phrase_starts() -> frozenset[str]:
    return frozenset(term.partition(" ")[0] for term in _terms() if " " in term)


@lru_cache(maxsize=8192)
def _term_of_word(word: str) -> _Term | None:
    """A word, its plural or feminine, or a compound that ends or begins with a term ("Softwareentwicklerin")."""
    terms = _terms()
    forms = [word, *(word[: -len(end)] for end in ("s", "in", "e", "es", "a") if word.endswith(end) and len(word) > 5)]
    if word.endswith("a") and len(word) > 5:
        forms.append(word[:-1] + "o")
    if term := next((terms[form] for form in forms if form in terms), None):
        return term
    if word >= "\u0e00":
        return next((terms[term] for term in _unspaced_terms() if term in word), None)
    if not 10 <= len(word) <= 40:
        return None
    parts = [form[cut:] for form in forms for cut in range(3, len(form) - _SHORTEST_STEM + 1)]
    parts += [word[:cut] for cut in range(len(word) - 5, _SHORTEST_STEM, -1)]
    return max((terms[part] for part in parts if part in terms), key=lambda term: term.weight, default=None)


def _terms_in(words: list[str]) -> list[_Term]:
    """The longest phrases, from left to right."""
    terms, found, at = _terms(), [], 0
    while at < len(words):
        longest = min(_LONGEST_PHRASE, len(words) - at) if words[at] in _phrase_starts() else 1
        for size in range(longest, 0, -1):
            phrase = " ".join(words[at : at + size])
            if term := (
                terms.get(phrase) or terms.get(phrase.removesuffix("s")) if size > 1 else _term_of_word(phrase)
            ):
                found.append(term)
                break
        at += size
    return found


@lru_cache(maxsize=8192)
def _best(title: str) -> _Term | None:
    """A trade ("nurse") beats a field ("sales"), which beats a vague word ("manager"). The title's first part leads."""
    parts = _PARTS.split(title)
    builds = not _BUILDERS.isdisjoint(words_of(parts[0]))
    best = None
    for words in map(words_of, parts):
        terms = _terms_in(words)
        if builds:  # A "Payments Engineer" works on payments, and not in finance.
            terms = [term for term in terms if term.weight == _TRADE or term.group in _TECHNICAL]
        term = max(reversed(terms), key=lambda term: term.weight, default=None)
        if term and term.weight > _VAGUE:
            return term
        best = best or term
    return best


def occupation_of(title: str) -> str | None:
    """A key of OCCUPATIONS, or None for a title that names no known kind of work."""
    term = _best(title[:MAX_TITLE])
    return term.group if term else None


def read_occupation(raw: RawAd, text: Text) -> Found[str] | None:
    """The department or the text settles a title that says too little, such as "Analyst" or "Staff Engineer"."""
    term = _best(raw.title[:MAX_TITLE])
    if (term is None or term.weight == _VAGUE) and raw.department:
        hint = _best(raw.department[:MAX_TITLE])
        if (
            hint
            and hint.weight > _VAGUE
            and not (term and term.group == "engineering" and hint.group not in _TECHNICAL)
        ):
            return Found(hint.group, "department", raw.department[:MAX_TITLE])
    if term == _Term(_VAGUE, "engineering") and (word := _SOFTWARE_WORK.search(text.lower)):
        return text.found("software", *text.sentence(word.start()), word.start())
    return Found(term.group, "title", raw.title[:MAX_TITLE]) if term else None
