"""One card from a role's ads."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from seam.messages.roles import RoleCard, RoleSkill
from seam.messages.vocabulary import Evidence, Pay, Place, Workplace
from zones.core.reading.types import Reading
from zones.core.roles.history import reposts
from zones.core.roles.members import Member, current
from zones.core.roles.models import Company
from zones.core.roles.titles import shared_title
from zones.core.roles.traits import local_words

CARD_LINKS = 10
EVIDENCE_PER_FACT = 10
_FIRST_STATED = ("seniority", "min_years", "employment", "clearance", "language", "occupation")


def build_card(role_id: str, ads: list[Member], company: Company | None, datasets: Mapping[int, str]) -> RoleCard:
    """`ads` are sorted best first."""
    lead, speaking = ads[0], current(ads)
    readings = [ad.reading for ad in speaking]
    facts: dict[str, Any] = {name: _first(getattr(r.facts, name) for r in readings) for name in _FIRST_STATED}
    sponsorship = {r.facts.sponsorship for r in readings} - {None}
    return RoleCard(
        id=role_id,
        title=_title(speaking),
        company=company.name if company else None,
        company_id=company.slug if company else None,
        summary=lead.reading.skills.summary,
        places=_places(readings),
        workplace=_workplace(speaking),
        remote_from=tuple(dict.fromkeys(area for r in readings for area in r.places.remote_from)),
        pay=_pay([r.facts.pay for r in readings if r.facts.pay]),
        sponsorship=sponsorship.pop() if len(sponsorship) == 1 else None,
        skills=_skills(lead.reading),
        posted=min(ad.posted for ad in ads),
        first_seen=min(ad.first_seen for ad in ads).date(),
        closed=lead.closed_at.date() if lead.closed_at else None,
        reposts=len(reposts(ads)),
        datasets=tuple(sorted({datasets[ad.dataset_id] for ad in ads if ad.dataset_id})),
        ad_count=len(ads),
        ads=tuple(ad.link for ad in ads[:CARD_LINKS]),
        **facts,
    )


def evidence(ads: list[Member]) -> tuple[Evidence, ...]:
    """The words behind the card's facts, the lead ad's first."""
    readings = [ad.reading for ad in current(ads)]
    found = dict.fromkeys(e for r in readings for step in (r.places, r.facts, r.dates) for e in step.evidence)
    counts: Counter[str] = Counter()
    kept = []
    for item in found:
        counts[item.fact] += 1
        if counts[item.fact] <= EVIDENCE_PER_FACT:
            kept.append(item)
    return tuple(kept)


def _first[T](values: Iterable[T | None]) -> T | None:
    return next((value for value in values if value is not None), None)


def _title(ads: list[Member]) -> str:
    titles = list(dict.fromkeys(" ".join(ad.raw.title.split()) for ad in ads))
    return titles[0] if len(titles) == 1 else shared_title(titles, local_words(ads[0].raw, ads[0].reading))


def _places(readings: list[Reading]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(place for reading in readings for place in reading.places.places))


def _workplace(ads: list[Member]) -> Workplace | None:
    """A role that one of its ads offers remotely can be done remotely. The employer's own ads have the say."""
    stating = [ad for ad in ads if ad.reading.places.workplace]
    stated = [ad.reading.places.workplace for ad in [ad for ad in stating if ad.board_id] or stating]
    return "remote" if "remote" in stated else _first(stated)


def _pay(stated: list[Pay]) -> Pay | None:
    """The span of the ranges in the lead ad's currency and period. A plausible figure comes before any other."""
    stated = [pay for pay in stated if pay.yearly_max is not None] or stated[:1]
    if not stated:
        return None
    alike = [pay for pay in stated if (pay.currency, pay.period) == (stated[0].currency, stated[0].period)]
    low, high = min(alike, key=lambda pay: pay.min), max(alike, key=lambda pay: pay.max)
    return Pay(low.min, high.max, low.currency, low.period, low.yearly_min, high.yearly_max)


def _skills(reading: Reading) -> tuple[RoleSkill, ...]:
    """Those in the title, the required, then the rest, the most named first; soft skills after all others."""
    blocks, mentions = reading.document.blocks, reading.skills.mentions
    title_end = blocks[0].end if blocks and blocks[0].kind == "title" else 0
    counts = Counter(mention.id for mention in mentions)
    titled = {mention.id for mention in mentions if mention.start < title_end}
    required = titled.union(mention.id for mention in mentions if mention.required)
    named = sorted(
        {mention.id: mention for mention in mentions}.values(),
        key=lambda m: (m.kind == "soft", m.id not in titled, m.id not in required, -counts[m.id]),
    )
    return tuple(RoleSkill(m.id, m.name, m.kind, m.id in required) for m in named)
