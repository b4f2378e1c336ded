"""One role against its peers."""

import re
from collections.abc import Iterator
from itertools import product
from typing import get_args

import numpy as np
from babel.numbers import get_territory_currencies
from msgspec.structs import replace

from seam import money
from seam.messages.base import NotFound
from seam.messages.facts import Noun
from seam.messages.lanes import Measure
from seam.messages.market import Benchmark, GetBenchmark, GetSummary, PeerGroup, Requirement, RoleInterest
from seam.messages.roles import RoleCard
from seam.messages.search import ChoiceFacet, Filters, GetCards
from seam.messages.vocabulary import OCCUPATIONS
from zones.core.capture.queries import role_id_at
from zones.core.lanes.queries import interest
from zones.core.market.pay import in_one_country, pay, stating_pay, yearly
from zones.core.market.population import MIN_EMPLOYERS, MIN_ROLES, Population, found, too_few
from zones.core.reading.places import place_label
from zones.core.search.index.store import Array
from zones.core.search.lookups import cards
from zones.core.search.words import plain_title, words

UNUSUAL, USUAL = 0.1, 0.5
COMPETING = 6
_QUALIFIER = re.compile(r"\s[-\u2013\u2014/]\s|[,(|:]")
_NOT_THE_JOB = frozenset(
    ["senior", "sr", "junior", "jr", "lead", "principal", "intern", "i", "ii", "iii", "iv", "remote", "of", "and"]
)
_UNKNOWN = "No ad with this address or id has been collected here."


def benchmark(request: GetBenchmark) -> Benchmark:
    card = _card(request.role.strip())
    group, everyone = _peers(card)
    is_own = everyone.index.mask_of_roles([card.id])
    own, peers = everyone.of(np.flatnonzero(is_own)), everyone.where(~is_own.take(everyone.rows))
    if not len(own):
        raise NotFound(_UNKNOWN)
    enough = len(peers) >= MIN_ROLES
    currency = card.pay.currency if card.pay and card.pay.currency in money.CURRENCIES else None
    currency = currency or "USD"
    own_pay, peer_pay = yearly(stating_pay(own), currency), pay(peers, currency, local=bool(card.places))
    if card.places and "country" not in group.filters.include:
        note = "Not enough data: pay is compared within a country, and this one has too few peers."
        peer_pay = replace(pay(peers.of(peers.rows[:0]), currency, local=True), note=note)
    comparable = len(own_pay) and peer_pay.overall.median is not None
    age, ages = ((card.closed or peers.today) - card.posted).days, peers.today.toordinal() - peers.number("posted")
    shared = peers.index.tally("skill", [skill.id for skill in card.skills]).take(peers.rows)
    return Benchmark(
        sample=peers.sample(),
        note=None if enough else too_few("comparable open roles at other employers"),
        role=own.lines()[0],
        closed=card.closed,
        peers=group,
        yearly_pay=round(float(own_pay[0]), 2) if len(own_pay) else None,
        pay_percentile=percentile_of(own_pay[0], yearly(_paid(peers, card), currency)) if comparable else None,
        peer_pay=peer_pay,
        age_days=age,
        age_percentile=percentile_of(age, ages) if enough and not card.closed else None,
        peer_median_age_days=float(np.median(ages)) if enough else None,
        unusual=_unusual(card, peers) if enough else (),
        not_asked=_not_asked(card, peers) if enough else (),
        competing=peers.highest(shared / (peers.number("skill_count") + 2), COMPETING).lines(),
        interest=tuple(
            RoleInterest(who, measure, row.total)
            for who, measure in product(get_args(Noun), get_args(Measure))
            for row in interest(who, measure, among=[card.id])
        ),
    )


def percentile_of(value: float, values: Array) -> float:
    """Equal values count as half below."""
    return round(50 * int(np.count_nonzero(values < value) + np.count_nonzero(values <= value)) / len(values), 1)


def _card(named: str) -> RoleCard:
    for card in cards(GetCards((role_id_at(named),))).values():
        return card
    raise NotFound(_UNKNOWN)


def _peers(card: RoleCard) -> tuple[PeerGroup, Population]:
    """The narrowest group that is large enough. For a role that states pay, one in its country that compares it."""
    tried = []
    for group in _groups(card):
        peers = found(GetSummary(q=group.q, exact=True, filters=group.filters))
        large = len(peers) > MIN_ROLES and peers.employers() >= MIN_EMPLOYERS
        local = "country" in group.filters.include or not card.places
        if large and local and (not card.pay or len(_paid(peers, card)) >= MIN_ROLES):
            return group, peers
        tried.append((large, 0 if large else len(peers), group, peers))
    _, _, group, peers = max(tried, key=lambda attempt: attempt[:2])
    return group, peers


def _paid(peers: Population, card: RoleCard) -> Population:
    return in_one_country(stating_pay(peers)) if card.places else stating_pay(peers)


def _country(card: RoleCard) -> str | None:
    """Of several, the one whose currency its pay is in."""
    countries = [place.country for place in card.places]
    paying = [country for country in countries if card.pay and card.pay.currency in get_territory_currencies(country)]
    return next(iter(paying or countries), None)


def _groups(card: RoleCard) -> Iterator[PeerGroup]:
    """From the narrowest to the widest."""
    job = [word for word in words(_QUALIFIER.split(plain_title(card.title))[0]) if word not in _NOT_THE_JOB][:6]
    kinds: list[tuple[str, str, dict[ChoiceFacet, tuple[str, ...]]]] = [
        (f"with “{' '.join(part)}” in the title", " ".join(f"title:{word}" for word in part), {})
        for part in dict.fromkeys((tuple(job), tuple(job[-2:])))
        if part
    ]
    if card.occupation:
        kinds.append((f"in the field “{OCCUPATIONS[card.occupation]}”", "", {"occupation": (card.occupation,)}))
    countries = dict.fromkeys([_country(card), None])
    others: dict[ChoiceFacet, tuple[str, ...]] = {"company": (card.company_id,)} if card.company_id else {}
    levels = dict.fromkeys((card.seniority, None))
    for country, (kind, q, include), level in product(countries, kinds or [("of any kind", "", {})], levels):
        chosen: dict[ChoiceFacet, str | None] = {"country": country, "seniority": level}
        filters = Filters(include | {facet: (value,) for facet, value in chosen.items() if value}, others)
        place = place_label(country) if country else "Any country"
        yield PeerGroup(f"{place}: open roles {kind}, at {level or 'any'} level, at other employers", q, filters)


def _unusual(card: RoleCard, peers: Population) -> tuple[Requirement, ...]:
    skills = [skill for skill in card.skills if skill.required and skill.kind != "soft"]
    asking = peers.asking_for([skill.id for skill in skills])
    counts = {skill.name: len(group) for skill, group in zip(skills, asking, strict=True)}
    if card.min_years:
        counts[f"{card.min_years} or more years of experience"] = int((peers.number("years") >= card.min_years).sum())
    if card.clearance:
        counts["Security clearance"] = int(
            (peers.first("clearance") == peers.index.choices["clearance"].code("yes")).sum()
        )
    rare = sorted((count, name) for name, count in counts.items() if count <= UNUSUAL * len(peers))
    return tuple(Requirement(name, count, round(count / len(peers), 4)) for count, name in rare)


def _not_asked(card: RoleCard, peers: Population) -> tuple[Requirement, ...]:
    own = {skill.id for skill in card.skills}
    return tuple(
        Requirement(label.text, len(group), round(len(group) / len(peers), 4))
        for label, group in peers.groups("skill", 15)
        if label.value not in own and len(group) > USUAL * len(peers)
    )
