"""The role page. A product subclasses `RolePage`, and extends its template for buttons of its own."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render

from seam.addresses import web_url
from seam.dispatch import Caller
from seam.messages.base import NotFound, Refusal
from seam.messages.lexicon import GetCredits
from seam.messages.roles import AdLink, Event, GetRole, RoleCard, RoleDetail
from seam.messages.search import FindSimilar
from seam.messages.vocabulary import Evidence, Pay
from web import labels
from web.roles.cards import cards
from web.roles.text import ad_html
from web.search.params import address
from web.views import ProductView

MAX_ID_LENGTH = 64
NAMES_SHOWN = 4
EVENTS = {
    "first_seen": "First seen",
    "closed": "Closed",
    "reopened": "Reopened",
    "reposted": "Posted again",
    "merged": "Joined with another listing of the same role",
}


@dataclass(frozen=True)
class Fact:
    name: str
    value: str
    note: str
    evidence: list[tuple[str, str]]  # the words, and where the ad has them
    rest: str = ""  # of a long list


def checked_id(role_id: str) -> str:
    if len(role_id) > MAX_ID_LENGTH or not (role_id.isascii() and role_id.isalnum()):
        raise NotFound("There is no role with this id.")
    return role_id.lower()


def get_role(core: Caller, role_id: str) -> RoleDetail:
    return core(GetRole(checked_id(role_id)))


class RolePage(ProductView):
    template_name = "web/roles/page.html"

    def get(self, request: HttpRequest, role_id: str) -> HttpResponse:
        detail = self.find(role_id)
        if detail.card.id != role_id:
            # Not permanent, since the operator can split a merged role again.
            return HttpResponseRedirect(self.links.roles + detail.card.id)
        return render(request, self.template_name, self.context(detail))

    def find(self, role_id: str) -> RoleDetail:
        """A card's `match`, when a subclass sets it, is shown."""
        return get_role(self.core, role_id)

    def similar(self, role: RoleCard) -> tuple[RoleCard, ...]:
        try:
            return self.core(FindSimilar(role.id))
        except Refusal:
            return ()  # the role is worth showing without them

    def context(self, detail: RoleDetail) -> dict[str, Any]:
        role = detail.card
        have = set(role.match.have) if role.match else set()
        ads = [(ad, link, _site(link)) for ad in detail.ads for link in [web_url(ad.url) or apply_link(ad)]]
        apply_url = next(filter(None, (apply_link(ad) for ad in detail.ads if ad.open or role.closed)), None)
        facts = list(_facts(detail))
        return {
            "links": self.links,
            "detail": detail,
            "role": role,
            "card": cards([role], self.links)[0],
            "company_url": role.company_id and address(self.links.search, [("company", role.company_id)]),
            "apply_url": apply_url,
            "apply_site": _site(apply_url),
            "other_places": len({ad.location for ad in detail.ads if ad.open and apply_link(ad)}) > 1,
            "text": ad_html(detail.document, detail.mentions, have),
            "facts": [fact for fact in facts if fact.value],
            "unstated": ", ".join(fact.name.lower() for fact in facts if not fact.value),
            "skill_groups": [
                (name, skills)
                for name, required in (("Required", True), ("Preferred", False))
                if (skills := self._skills(role, required, have))
            ],
            "ads": ads,
            "history": [(event, _event_label(event)) for event in sorted(detail.history, key=lambda e: e.at)],
            "cards": cards(self.similar(role), self.links),
            "credits": self.core(GetCredits()),
        }

    def _skills(self, role: RoleCard, required: bool, have: set[str]) -> list[tuple[str, str, bool]]:
        return [
            (skill.name, address(self.links.search, [("skill", skill.id)]), skill.name in have)
            for skill in role.skills
            if skill.required == required
        ]


def apply_link(ad: AdLink) -> str | None:
    return web_url(ad.apply_url) or web_url(ad.url)


def _site(url: str | None) -> str:
    try:
        return (urlsplit(url or "").hostname or "").removeprefix("www.")
    except ValueError:
        return ""


def _facts(detail: RoleDetail) -> Iterator[Fact]:
    role = detail.card
    evidence = defaultdict(list)
    for item in dict.fromkeys(detail.evidence):
        evidence[item.fact].append((item.words, _source_label(item)))

    def stated(field: str, name: str, value: str | None, note: str = "") -> Fact:
        return Fact(name, value or "", note, evidence[field])

    def listed(field: str, name: str, names: list[str]) -> Fact:
        rest = "; ".join(sorted(names[NAMES_SHOWN:]))
        return Fact(name, labels.some_of(names, NAMES_SHOWN, "; "), "", evidence[field], rest)

    def chosen(field: str, name: str) -> Fact:
        value = getattr(role, field)
        value = {True: "yes", False: "no"}.get(value, value)
        return stated(field, name, value and labels.value_label(field, value))

    yield stated("pay", "Pay", labels.pay_label(role.pay) if role.pay else None, _yearly_note(role.pay))
    if role.places or not role.remote_from:
        yield listed("places", "Location", list(dict.fromkeys(map(labels.place_label, role.places))))
    yield chosen("workplace", "Workplace")
    if role.remote_from:
        yield listed("remote_from", "Remote from", labels.remote_names(role))
    yield chosen("seniority", "Level")
    yield stated("min_years", "Experience", None if role.min_years is None else labels.years_label(role.min_years))
    yield chosen("employment", "Job type")
    yield chosen("sponsorship", "Visa sponsorship")
    yield chosen("clearance", "Security clearance")
    if role.occupation:
        yield chosen("occupation", "Field")
    if role.language not in (None, "en"):
        yield chosen("language", "Written in")
    yield stated("posted", "Posted", labels.day_label(role.posted))


def _yearly_note(pay: Pay | None) -> str:
    if pay is None or ((pay.currency, pay.period) == ("USD", "year") and pay.yearly_max is not None):
        return ""
    if pay.yearly_min is None or pay.yearly_max is None:
        return "As the ad gives it. Pay filters leave this figure out."
    return f"About US{labels.money_label(round(pay.yearly_min, -2), round(pay.yearly_max, -2), 'USD')} a year"


def _source_label(evidence: Evidence) -> str:
    if evidence.source in ("description", "title"):
        return "the ad's text" if evidence.source == "description" else "the title"
    name = "salary" if evidence.source.startswith("salary") else evidence.source.removesuffix("_at")
    return f"the ad's {name.replace('_', ' ')} field"


def _event_label(event: Event) -> str:
    if event.kind == "changed":
        return f"{(event.what or 'ad').capitalize()} changed"
    reason = f": {event.what.lower()}" if event.kind == "closed" and event.what else ""
    return EVENTS[event.kind] + reason
