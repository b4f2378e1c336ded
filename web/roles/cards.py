"""A role as one row of a list. Everything is worked out here, so that the template only places texts."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from html import escape
from itertools import accumulate

from django.utils import timezone
from django.utils.safestring import SafeString

from seam.messages.roles import RoleCard
from seam.messages.search import Filters
from seam.messages.vocabulary import Place
from web import labels
from web.links import Links

SKILL_LINE = 84  # in characters, with a chip's padding and its tick counted as three each
PLACES_SHOWN = 2
_CHIP = '<li class="chip">{}</li>'
_HAVE = '<li class="chip have">{}<span class="visually-hidden"> (you have it)</span></li>'


@dataclass(frozen=True, slots=True)
class Card:
    role: RoleCard
    url: str
    places: str
    workplace: str
    pay: str
    age: str
    facts: str
    skills: list[tuple[str, bool]]  # a name, and whether the person has it
    more_skills: str
    match: str

    @property
    def skill_chips(self) -> SafeString:
        # A template's loop over these would take longer than the rest of the card.
        chips = [(_HAVE if have else _CHIP).format(escape(name)) for name, have in self.skills]
        if self.more_skills:
            chips.append(f'<li class="chip rest">{self.more_skills}</li>')
        return SafeString("".join(chips))


def cards(
    roles: Iterable[RoleCard],
    links: Links,
    filters: Filters | None = None,
    near: str | None = None,
    *,
    matched: bool = True,
) -> list[Card]:
    """For `web/roles/card.html`. The places that the filters asked for come first.

    Unless `matched`, no percentage is shown: before there is a résumé, "0% match" on every row would say nothing.
    """
    today, include = timezone.now().date(), filters.include if filters else {}
    wanted = {*include.get("country", ()), *include.get("region", ()), *include.get("city", ())}
    if near:
        wanted.update(place.partition(",")[0] for place in near.split("; "))
    return [_card(role, links, wanted, today, matched) for role in roles]


def _card(role: RoleCard, links: Links, wanted: set[str], today: date, matched: bool) -> Card:
    have = role.match.have if role.match else ()
    skills = [(name, True) for name in have] + [(skill.name, False) for skill in role.skills if skill.name not in have]
    shown = max(1, bisect_right(list(accumulate(len(name) + 3 + 3 * had for name, had in skills)), SKILL_LINE))
    hidden = len(skills) - shown
    return Card(
        role=role,
        url=links.roles + role.id,
        places=_places(role.places, wanted),
        workplace=_workplace(role, wanted),
        pay=labels.pay_label(role.pay) if role.pay else "",
        age=labels.age_label(role.posted, today),
        facts=" · ".join(_facts(role)),
        skills=skills[:shown],
        more_skills=f"+{hidden}" if hidden > 0 else "",
        match=f"{role.match.percent}%" if matched and role.match and role.match.percent is not None else "",
    )


def _places(places: tuple[Place, ...], wanted: set[str]) -> str:
    ordered = sorted(places, key=lambda p: wanted.isdisjoint((p.country, p.region_id, p.city_id, p.city)))
    return labels.some_of(list(dict.fromkeys(map(labels.place_label, ordered))), PLACES_SHOWN, "; ")


def _workplace(role: RoleCard, wanted: set[str]) -> str:
    if role.workplace == "remote" and not set(role.remote_from) <= {place.country for place in role.places}:
        return f"Remote from {labels.some_of(labels.remote_names(role, wanted), PLACES_SHOWN, ', ')}"
    return labels.value_label("workplace", role.workplace) if role.workplace else ""


def _facts(role: RoleCard) -> Iterable[str]:
    if role.seniority and not (role.seniority == "intern" and role.employment == "internship"):
        yield labels.value_label("seniority", role.seniority)
    if role.min_years is not None:
        yield labels.years_label(role.min_years)
    if role.employment:
        yield labels.value_label("employment", role.employment)
    if role.sponsorship is not None:
        yield labels.value_label("sponsorship", "yes" if role.sponsorship else "no")
    if role.clearance:
        yield labels.value_label("clearance", "yes")
    if role.reposts:
        yield "Reposted once" if role.reposts == 1 else f"Reposted {role.reposts} times"
