"""How much of what a role asks for a person has."""

import numpy as np

from seam.messages.roles import Match, RoleCard
from seam.messages.search import Abilities
from seam.skills.matcher import Matcher
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Array
from zones.core.search.words import words

_SMOOTHING = 2  # so that one skill of one does not beat nine of ten
_FEW_ROWS = 200_000  # their own skills are less to read than the postings


class Comparison:
    def __init__(self, index: Snapshot, abilities: Abilities, matcher: Matcher) -> None:
        self._index = index
        known = {text: matcher.lookup(text) for text in (*abilities.skills, *abilities.phrases)}
        self.skills = {skill.id for skill in known.values() if skill}
        phrases = {tuple(words(text)): text for text in abilities.phrases if not known[text]}
        index.afford(phrases)
        self._phrases = {text: index.phrase("any", phrase) for phrase, text in phrases.items()}

    def counts(self, rows: Array) -> tuple[Array, Array]:
        """Skills had and skills asked for. A phrase that an ad has counts as both."""
        column = self._index.choices["skill"]
        if len(rows) <= _FEW_ROWS:
            had = self._index.counter.tally_skills(rows, [code for code in map(column.code, self.skills) if code])
        else:
            had = self._index.tally("skill", self.skills).take(rows).astype(np.int32)
        asked = self._index.numbers["skill_count"].take(rows)
        for found in self._phrases.values():
            had += found.take(rows)
            asked += found.take(rows)
        return had, asked

    def smoothed(self, rows: Array) -> Array:
        had, asked = self.counts(rows)
        return had.astype(np.float32) / (asked + _SMOOTHING).astype(np.float32)

    def of(self, card: RoleCard, row: int) -> Match:
        # Required skills come first.
        have: list[str] = []
        lack: list[str] = []
        preferred = []
        for skill in card.skills:
            if skill.required:
                (have if skill.id in self.skills else lack).append(skill.name)
            else:
                preferred.append(skill)
        lack_required = tuple(lack)
        for skill in preferred:
            (have if skill.id in self.skills else lack).append(skill.name)
        have += [text for text, found in self._phrases.items() if found[row]]
        percent = round(100 * len(have) / (len(have) + len(lack))) if have or lack else None
        return Match(percent, tuple(have), tuple(lack), lack_required)
