"""Why a role is recommended, in plain words, the weightiest first."""

from collections.abc import Iterator
from functools import cache

from seam.messages.radar import Reason
from seam.messages.roles import RoleCard
from seam.messages.vocabulary import OCCUPATIONS
from zones.core.recommend.market import title_terms
from zones.core.recommend.scoring import Scorer
from zones.core.recommend.suiting import levels_aimed_at

_DID = {"picked": "opened", "saved": "saved", "applied": "applied to"}
_LEVELS = {"intern": "An internship", "entry": "Entry level", "mid": "Mid level", "executive": "An executive role"}
_NAMED_SKILLS = 3


class Explainer:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._aims = levels_aimed_at(scorer.profile)
        self._liked = [(e, scorer.index.card(e.row)) for e in scorer.examples if e.weight > 0]
        self._liked_skills = [{s.id for s in card.skills if s.kind != "soft"} for _, card in self._liked]
        self._rarity_of = cache(scorer.skills.rarity_of)

    def reasons(self, card: RoleCard, row: int) -> tuple[Reason, ...]:
        found = (*self._wish(card, row), *self._feedback(card, row), *self._skills(card)) or (self._otherwise(card),)
        if card.seniority and card.seniority in self._aims and len(self._aims) <= 2:
            level = _LEVELS.get(card.seniority, f"A {card.seniority} role")
            found += (Reason("level", f"{level}, as you want"),)
        return found

    def _wish(self, card: RoleCard, row: int) -> Iterator[Reason]:
        scorer = self._scorer
        code = scorer.title_of[row]
        score, title = max(((wish[code], title) for title, wish in scorer.wishes.items()), default=(0, ""))
        if score >= 0.3:
            same = title_terms(title).keys() <= title_terms(card.title).keys()
            yield Reason("title", f"You are looking for “{title}”" if same else f"Close to “{title}”, which you want")
        elif title := scorer.wished_fields.get(scorer.field_of[row], ""):
            yield Reason("field", f"In the same field as “{title}”, which you want")

    def _feedback(self, card: RoleCard, row: int) -> Iterator[Reason]:
        terms, skills = title_terms(card.title).keys(), {skill.id for skill in card.skills}
        best, reason = 0.35, None
        for (example, liked), its_skills in zip(self._liked, self._liked_skills, strict=True):
            its_terms = title_terms(example.title).keys()
            likeness = len(terms & its_terms) / max(1, len(terms | its_terms))
            likeness += len(skills & its_skills) / (len(its_skills) + 2)
            if example.row == row:
                yield Reason("feedback", "You opened it earlier")
                return
            if likeness * min(1, 0.5 + example.weight) > best:
                best = likeness * min(1, 0.5 + example.weight)
                name = f"“{liked.title}” at {liked.company}" if liked.company else f"“{liked.title}”"
                reason = Reason("feedback", f"Like {name}, which you {_DID[example.kind]}")
        if reason:
            yield reason

    def _skills(self, card: RoleCard) -> Iterator[Reason]:
        soft = {skill.name for skill in card.skills if skill.kind == "soft"}
        if not (have := card.match and card.match.have) or soft.issuperset(have):
            return
        asked, rarity_of = {skill.name: skill for skill in card.skills}, self._rarity_of

        def commonness(name: str) -> tuple[bool, float]:
            skill = asked.get(name)  # or else a skill that the person added, which is rarer than any
            return (skill.kind in ("soft", "language"), -rarity_of(skill.id)) if skill else (False, -99)

        *first, last = names = sorted(have, key=commonness)[:_NAMED_SKILLS]
        if len(have) > len(names):
            first, last = names, f"{len(have) - len(names)} more that it asks for"
        yield Reason("skills", f"You have {', '.join(first)} and {last}" if first else f"You have {last}")

    def _otherwise(self, card: RoleCard) -> Reason:
        if self._liked:
            return Reason("feedback", "Has much in common with roles that you liked")
        if self._scorer.wishes:
            return Reason("title", "Related to the titles that you want")
        field = f", in {OCCUPATIONS[card.occupation].lower()}" if card.occupation else ""
        return Reason("skills", f"Asks for skills close to yours{field}")
