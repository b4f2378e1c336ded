"""Seeded searches, drawn from the corpus so that common things are asked for more often."""

import re
from collections import Counter
from random import Random
from typing import Any

from benchmarks.market_data import Pool, Source
from seam.messages.search import Abilities, Filters, Search
from zones.core.search.query import FILLERS

KINDS = {"title": 7, "skill": 4, "common word": 3, "phrase": 2, "OR": 1, "-word": 1, "title and skill": 1, "empty": 1}
SKILLS_HAD = 15
COMMON_WORDS = 300


class Workload:
    def __init__(self, pool: Pool, seed: int) -> None:
        self._random = Random(seed)
        self._sources = [s for s in pool.sources if s.card.places and _title_words(s) and _skills(s) and _pairs(s)]
        sample = self._sources[::20]
        counts = Counter(word for s in sample for word in sorted(set(re.findall(r"\b[a-z]{4,}\b", s.parts[1].text))))
        self._common = [word for word, _ in counts.most_common(COMMON_WORDS) if word not in FILLERS]

    def searches(self, count: int) -> list[Search]:
        """Each kind in its share, once without filters and once with. Each has a person's skills, for sorting."""
        kinds = [kind for kind, share in KINDS.items() for _ in range(share)]
        searches = []
        for number in range(count):
            source = self._source()
            q = self._query(kinds[number // 2 % len(kinds)], source)
            filters = self._filters(source) if number % 2 else Filters()
            searches.append(Search(q=q, exact=True, filters=filters, abilities=self._abilities(source)))
        self._random.shuffle(searches)
        return searches

    def prefixes(self, count: int) -> list[str]:
        """The first letters of titles, skills, employers and cities."""
        prefixes = []
        for source in (self._source() for _ in range(count)):
            card = source.card
            names = (card.title, *list(_skills(source).values())[:1], card.company, card.places[0].city)
            prefixes.append(self._random.choice([name for name in names if name])[: self._random.randint(1, 8)])
        return prefixes

    def _source(self) -> Source:
        return self._random.choice(self._sources)

    def _query(self, kind: str, source: Source) -> str:
        choice = self._random.choice
        title = " ".join(_title_words(source)[-choice((1, 2, 2, 2, 3)) :])
        skill, other = (choice(list(_skills(s).values())) for s in (source, self._source()))
        return {
            "title": title,
            "skill": skill,
            "common word": choice(self._common),
            "phrase": f'"{choice(_pairs(source))}"',
            "OR": f"{_one_term(skill)} OR {_one_term(other)}",
            "-word": f"{title} -{choice(self._common)}",
            "title and skill": f"{title} {skill}",
            "empty": "",
        }[kind]

    def _filters(self, source: Source) -> Filters:
        card, choice = source.card, self._random.choice
        place = card.places[0]
        places = [("country", place.country)] * 2 + [("region", place.region_id), ("city", place.city_id)]
        facets = [
            choice(places),
            ("workplace", card.workplace),
            ("seniority", card.seniority),
            ("skill", choice(list(_skills(source)))),
        ]
        limits = {"max_years": choice((2, 5)), "max_age_days": choice((7, 30)), "min_pay": choice((50_000, 100_000))}
        offered: list[tuple[Any, Any]] = [(name, value) for name, value in (*facets, *limits.items()) if value]
        chosen = dict(self._random.sample(offered, choice((1, 1, 2, 2, 3))))
        include: dict[Any, tuple[str, ...]] = {name: (value,) for name, value in chosen.items() if name not in limits}
        return Filters(include=include, **{name: value for name, value in chosen.items() if name in limits})

    def _abilities(self, source: Source) -> Abilities:
        skills = list(_skills(source))[:10]
        skills += [skill for _ in range(10) for skill in list(_skills(self._source()))[:2]]
        return Abilities(skills=tuple(dict.fromkeys(skills))[:SKILLS_HAD])


def _title_words(source: Source) -> list[str]:
    head = re.split(r"[,(|/:]| [-–] ", source.card.title.lower())[0]
    return [word for word in head.split() if word.isalpha() and len(word) > 2 and word not in FILLERS]


def _skills(source: Source) -> dict[str, str]:
    return {skill.id: skill.name for part in source.parts for skill in part.skills}


def _pairs(source: Source) -> list[str]:
    return re.findall(r"\b[a-z]{4,} [a-z]{4,}\b", source.parts[1].text[:600])


def _one_term(name: str) -> str:
    return f'"{name}"' if " " in name else name
