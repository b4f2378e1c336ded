"""Leaving out ads that only mention the job that an alert names.

A search puts those last. An alert has no last page, so one for "nurse" would mostly tell of directors of care homes.
"""

import re
from collections.abc import Callable

from seam.messages.roles import RoleCard
from seam.messages.search import Filters, Search
from seam.skills.spelling import fold
from zones.careervector.core import core
from zones.careervector.resumes.advice import title_words
from zones.careervector.resumes.lexicon import current_matcher
from zones.careervector.resumes.reading.titles import JOB_NOUNS

_PLAIN = re.compile(r"(?!.*\bOR\b)[^\W_]+(?: [^\W_]+){0,7}")
_LEAST_SHARE = 0.15  # of the roles with such a title, for a field to be the job's own


def is_the_job(search: Search) -> Callable[[RoleCard], bool]:
    """A role fails only if it is known to be in another field, and its title neither names the job nor means it."""
    words = fold(search.q).split() if _PLAIN.fullmatch(search.q) and not search.exact else []
    known = title_words()
    nouns = [noun for word in words for noun in {word, word.removesuffix("s")} & (JOB_NOUNS | known.trades)]
    names_job = nouns and not _names_tool(words, nouns)
    fields = _fields_of({*nouns, *known.others.intersection(words)}) if names_job else set()

    def passes(role: RoleCard) -> bool:
        in_field = not fields or role.occupation is None or role.occupation in fields
        return in_field or role.related or any(noun in fold(role.title) for noun in nouns)

    return passes


def _names_tool(words: list[str], nouns: list[str]) -> bool:
    """Whether a job's noun is only part of a tool's name, as in "Altium Designer". Alone, "chef" is a job."""
    spans = (words[start:end] for start in range(len(words)) for end in range(start + 2, len(words) + 1))
    names = [" ".join(span) for span in spans if any(noun in word for word in span for noun in nouns)]
    return bool(names) and any(skill and skill.kind == "tool" for skill in map(current_matcher().lookup, names))


def _fields_of(words: set[str]) -> set[str]:
    titled = " ".join(f"title:{word}" for word in sorted(words))
    results = core(Search(q=titled, exact=True, filters=Filters(status="all"), facets=("occupation",), limit=0)).results
    return {each.value for each in results.facets["occupation"].values if each.count >= _LEAST_SHARE * results.total}
