"""The query language. Anything that is not an operator is a word, so no input is an error."""

import re
from typing import Literal, NamedTuple, cast

from zones.core.search.words import words

Field = Literal["any", "title", "company", "skill"]

MAX_TERMS = 64
FILLERS = frozenset({"a", "an", "and", "at", "for", "in", "job", "jobs", "of", "on", "or", "the", "to", "with"})

_QUOTES = '"“”„«»'
_TERM = re.compile(
    rf"(?P<minus>(?<![^\s(])[-\u2212])?(?:(?P<field>title|company|skill):\s*)?"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]?|(?P<bare>[^\s{_QUOTES}()]+))",
    re.IGNORECASE,
)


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
    joining = negating = False
    for found in _TERM.finditer(text):
        if found[0] in ("OR", "|", "AND", "NOT"):
            joining, negating = found[0] in ("OR", "|") and bool(wanted), found[0] == "NOT"
            continue
        part = "bare" if found["quoted"] is None else "quoted"
        field = cast(Field, (found["field"] or "any").casefold())
        term = Term(tuple(words(found[part])), found[part], field, part == "quoted", found.start(part))
        if not term.words:
            continue
        if found["minus"] or negating:
            unwanted.append(term)
        elif joining:
            wanted[-1].append(term)
        else:
            wanted.append([term])
        joining = negating = False
    return Query(tuple(map(tuple, wanted)), tuple(unwanted))


def is_filler(group: tuple[Term, ...]) -> bool:
    return len(group) == 1 and group[0].is_plain and " ".join(group[0].words) in FILLERS
