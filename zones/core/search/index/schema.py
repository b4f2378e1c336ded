"""What the index keeps of each role, beside its words."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np
from babel import Locale
from numpy.typing import DTypeLike

from seam.messages.roles import RoleCard
from seam.messages.vocabulary import OCCUPATIONS, Place
from zones.core.reading.places import place_label
from zones.core.search.words import plain_title

UNSTATED = -1  # in a number column


class Label(msgspec.Struct, frozen=True, array_like=True, gc=False):
    value: str
    text: str
    within: tuple[str, ...] = ()  # a place's country and region
    latitude: float | None = None
    longitude: float | None = None


class Choice(NamedTuple):
    dtype: DTypeLike
    labels: Callable[[RoleCard], Iterable[Label]]


class Number(NamedTuple):
    dtype: DTypeLike
    value: Callable[[RoleCard], int]


class Life(NamedTuple):
    """What a card does not say of a role. Days are ordinals."""

    board: int = 0  # the first on which it was seen; 0 if it is known from imports alone
    watched: int = UNSTATED  # the day it was first seen there
    ended: int = UNSTATED  # the day it first closed, whether or not it came back
    lost: bool = False  # we lost sight of it on that day, and the employer did not close it
    dated: bool = False  # an ad states when it was posted


LIFE: dict[str, DTypeLike] = {
    "board": np.int32,
    "watched": np.int32,
    "ended": np.int32,
    "lost": np.bool_,
    "dated": np.bool_,
}

_TEXTS = {
    "onsite": "On site",
    "entry": "Entry level",
    "mid": "Mid level",
    "full_time": "Full time",
    "part_time": "Part time",
}


@cache
def _named(value: str | bool | None) -> tuple[Label, ...]:
    if isinstance(value, bool):
        value = "yes" if value else "no"
    return (Label(value, _TEXTS.get(value, value.capitalize())),) if value else ()


@cache
def _language(code: str | None) -> tuple[Label, ...]:
    return (Label(code, Locale("en").languages.get(code, code)),) if code else ()


@cache
def _area(value: str) -> Label:
    return Label(value, place_label(value), (value[:2],) if "." in value else ())


@cache
def _city(place: Place) -> Label:
    assert place.city_id
    within = (place.country, place.region_id) if place.region_id else (place.country,)
    return Label(place.city_id, place_label(place.city_id), within, place.latitude, place.longitude)


def _title(card: RoleCard) -> list[Label]:
    title = plain_title(card.title)
    return [Label(title.lower(), title)] if title else []


CHOICES = {
    "country": Choice(np.uint8, lambda card: [_area(place.country) for place in card.places]),
    "region": Choice(np.uint16, lambda card: [_area(place.region_id) for place in card.places if place.region_id]),
    "city": Choice(np.int32, lambda card: [_city(place) for place in card.places if place.city_id]),
    "workplace": Choice(np.uint8, lambda card: _named(card.workplace)),
    "skill": Choice(np.int32, lambda card: [Label(skill.id, skill.name) for skill in card.skills]),
    "company": Choice(np.int32, lambda card: [Label(card.company_id, card.company or "")] if card.company_id else []),
    "seniority": Choice(np.uint8, lambda card: _named(card.seniority)),
    "employment": Choice(np.uint8, lambda card: _named(card.employment)),
    "sponsorship": Choice(np.uint8, lambda card: _named(card.sponsorship)),
    "clearance": Choice(np.uint8, lambda card: _named(card.clearance)),
    "language": Choice(np.uint8, lambda card: _language(card.language)),
    "occupation": Choice(np.uint8, lambda card: [Label(o, OCCUPATIONS[o]) for o in [card.occupation] if o]),
    "dataset": Choice(np.uint16, lambda card: [Label(name, name) for name in card.datasets]),
    "remote_from": Choice(np.uint16, lambda card: [Label(area, area) for area in card.remote_from]),
    "title": Choice(np.int32, _title),
}

NUMBERS = {
    "id": Number(np.uint64, lambda card: int(card.id, 16)),
    "posted": Number(np.int32, lambda card: card.posted.toordinal()),
    "first_seen": Number(np.int32, lambda card: card.first_seen.toordinal()),
    "closed": Number(np.int32, lambda card: card.closed.toordinal() if card.closed else UNSTATED),
    "years": Number(np.int8, lambda card: UNSTATED if card.min_years is None else min(card.min_years, 99)),
    "pay_min": Number(np.int32, lambda card: (card.pay and card.pay.yearly_min) or UNSTATED),
    "pay_max": Number(np.int32, lambda card: (card.pay and card.pay.yearly_max) or UNSTATED),
    "skill_count": Number(np.int16, lambda card: len(card.skills)),
    "reposts": Number(np.int8, lambda card: min(card.reposts, 99)),
    "ad_count": Number(np.int32, lambda card: card.ad_count),
}
