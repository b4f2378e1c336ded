"""Core's lexicon, as this process holds it."""

from contextlib import suppress
from functools import lru_cache

from seam.messages.base import Unavailable
from seam.messages.lexicon import GetLexicon
from seam.messages.search import Suggest
from seam.skills.lexicon import Skill
from seam.skills.matcher import Matcher
from seam.skills.spelling import fold
from zones.careervector.core import core

_held: Matcher | None = None


def current_matcher() -> Matcher:
    """The newest that Core has given. Raises `Unavailable` only if Core has never answered this process."""
    global _held
    held = _held
    try:
        lexicon = core(GetLexicon(held.version if held else None)).lexicon
    except Unavailable:
        if held is None:
            raise
        return held
    if lexicon:
        _held = held = Matcher(lexicon)
    assert held
    return held


def completions(prefix: str, matcher: Matcher, limit: int = 8) -> list[Skill]:
    """The skill that is meant, and then those with a word that starts as typed, the most asked for first."""
    typed = " " + " ".join(fold(prefix).split())
    if not typed.strip():
        return []
    close = [(at > 0, *rank) for spelling, *rank in _spellings(matcher) if (at := spelling.find(typed)) >= 0]
    meant = matcher.lookup(prefix)
    ids = [meant.id] if meant else []
    with suppress(Unavailable):
        ids += [suggestion.value for suggestion in core(Suggest(prefix, ("skill",), limit))]
    ids += [str(entry[-1]) for entry in sorted(close)]
    return [matcher.skills[id] for id in dict.fromkeys(ids) if id in matcher.skills][:limit]


@lru_cache(maxsize=1)
def _spellings(matcher: Matcher) -> list[tuple[str, bool, int, str]]:
    aliases = [(alias.text, matcher.skills.get(alias.skill)) for alias in matcher.lexicon.aliases]
    return [(f" {fold(text)}", text != skill.name, len(text), skill.id) for text, skill in aliases if skill]
