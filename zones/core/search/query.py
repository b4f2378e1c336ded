"""The query language. Anything that is not an operator is a word, so no input is an error."""

import re
from typing import Literal, NamedTuple, cast

from zones.core.search.words import words

Field = Literal["any", "title", "company", "skill"]

MAX_TERMS = 64
FILLERS = frozenset({"a", "an", "and", "at", "for", "in", "job", "jobs", "of", "on", "or", "the", "to", "with"})

_QUOTES = '"“”„«»'
_PREFIX = r"(?P<minus>(?<![^\s(])[-\u2212])?(?:(?P<field>(?a:title|company|skill)):\s*)?"
_TERM = re.compile(
    rf"{_PREFIX}(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]?|(?P<open>\()|(?P<bare>[^\s{_QUOTES}()]+))|\)",
    re.IGNORECASE,
)
_OR = ("OR", "or", "|")
_OPERATORS = (*_OR, "AND", "NOT")
_ONLY_WORDS = re.compile(rf"(?:(?!\b(?:OR|or|AND|NOT)\b|(?<![^\s(])-)[^{_QUOTES}():|\u2212])+(?=\))")
_OR_NEXT = re.compile(r"\)\s*(?:OR\b|or\b|\|)")


class Term(NamedTuple):
    """One word, or several that must stand together."""

    words: tuple[str, ...]
    text: str
    field: Field = "any"
    quoted: bool = False
    start: int = 0  # of `text`, in the query

    @property
    def is_plain(self) -> bool:
        return self.field == "any" and not self.quoted


class Query(NamedTuple):
    wanted: tuple[tuple[Term, ...], ...]  # a role needs one term of each group
    unwanted: tuple[Term, ...]

    @property
    def is_plain(self) -> bool:
        """Only words, with no operator: the one kind of query that may also be read for its meaning."""
        return bool(self.wanted) and not self.unwanted and all(len(g) == 1 and g[0].is_plain for g in self.wanted)


def parse(text: str) -> Query:
    wanted: list[list[Term]] = []
    unwanted: list[Term] = []
    joining = negating = after_wanted = False
    brackets: list[tuple[bool, Field]] = [(False, "any")]  # the minus and the field that each hands to its terms
    position = 0
    while found := _TERM.search(text, position):
        position = found.end()
        if found[0] in _OPERATORS:
            joining, negating = found[0] in _OR and after_wanted, found[0] == "NOT"
            continue
        if found[0] == ")":
            brackets = brackets[:-1] or brackets
            continue
        negated = bool(found["minus"]) or negating or brackets[-1][0]
        field = cast(Field, (found["field"] or brackets[-1][1]).casefold())
        part = "bare" if found["quoted"] is None else "quoted"
        start, end = found.span(part)
        if found["open"]:
            brackets.append((negated, field))
            inside, negating = _ONLY_WORDS.match(text, position), False
            # In "(data engineer) OR (data analyst)" and "-(night shift)" the words are one choice.
            if not inside or not (negated or joining or _OR_NEXT.match(text, inside.end())):
                continue
            start, end = inside.span()
            position = end
        term = Term(tuple(words(text[start:end])), text[start:end], field, part == "quoted", start)
        if not term.words:
            continue
        if negated:
            unwanted.append(term)
        elif joining:
            wanted[-1].append(term)
        else:
            wanted.append([term])
        joining, negating, after_wanted = False, False, not negated
    return Query(tuple(map(tuple, wanted)), tuple(unwanted))


def is_filler(group: tuple[Term, ...]) -> bool:
    return len(group) == 1 and group[0].is_plain and " ".join(group[0].words) in FILLERS
