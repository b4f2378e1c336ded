"""Any search as a spreadsheet or an Atom feed."""

from collections.abc import Callable
from datetime import UTC, datetime, time
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from msgspec.structs import replace

from seam.messages.roles import RoleCard
from seam.messages.search import MAX_CSV_ROWS, Search, SearchAnswer
from seam.text import printable
from web import labels
from web.downloads import spreadsheet
from web.labels import job_label
from web.roles.cards import Card, cards
from web.roles.page import apply_link
from web.search.params import address, parse_search, to_pairs
from web.views import ProductView

FEED_ENTRIES = 50

COLUMNS: dict[str, Callable[[RoleCard], object]] = {
    "id": lambda role: role.id,
    "title": lambda role: role.title,
    "company": lambda role: role.company,
    "places": lambda role: "; ".join(dict.fromkeys(map(labels.place_label, role.places))),
    "countries": lambda role: "; ".join(dict.fromkeys(place.country for place in role.places)),
    "workplace": lambda role: role.workplace,
    "remote_from": lambda role: "; ".join(role.remote_from),
    "seniority": lambda role: role.seniority,
    "min_years": lambda role: role.min_years,
    "employment": lambda role: role.employment,
    "occupation": lambda role: role.occupation,
    "pay_min": lambda role: role.pay and f"{role.pay.min:.15g}",
    "pay_max": lambda role: role.pay and f"{role.pay.max:.15g}",
    "pay_currency": lambda role: role.pay and role.pay.currency,
    "pay_period": lambda role: role.pay and role.pay.period,
    "yearly_usd_min": lambda role: role.pay and role.pay.yearly_min,
    "yearly_usd_max": lambda role: role.pay and role.pay.yearly_max,
    "sponsorship": lambda role: role.sponsorship,
    "clearance": lambda role: role.clearance,
    "language": lambda role: role.language,
    "required_skills": lambda role: "; ".join(skill.name for skill in role.skills if skill.required),
    "preferred_skills": lambda role: "; ".join(skill.name for skill in role.skills if not skill.required),
    "match_percent": lambda role: role.match and role.match.percent,
    "related": lambda role: role.related,
    "posted": lambda role: role.posted,
    "closed": lambda role: role.closed,
    "ads": lambda role: role.ad_count,
    "apply_url": lambda role: next(filter(None, map(apply_link, role.ads)), None),
}


class Export(ProductView):
    def find(self, search: Search) -> SearchAnswer:
        return self.core(search)


class CsvExport(Export):
    def get(self, request: HttpRequest) -> HttpResponse:
        results = self.find(replace(parse_search(request.GET), facets=(), limit=MAX_CSV_ROWS, offset=0)).results
        roles, total = results.roles, results.total
        name = "roles.csv" if total == len(roles) else f"roles-first-{len(roles)}-of-{total}.csv"
        role_pages = request.build_absolute_uri(self.links.roles)
        rows = ([*(column(role) for column in COLUMNS.values()), role_pages + role.id] for role in roles)
        response = spreadsheet(chain([[*COLUMNS, "url"]], rows), name)
        response["X-Total-Count"] = total
        return response


class AtomFeed(Export):
    def get(self, request: HttpRequest) -> HttpResponse:
        search = replace(parse_search(request.GET), offset=0)
        results = self.find(replace(search, sort="newest", facets=(), limit=FEED_ENTRIES)).results
        feed = Atom1Feed(
            title=printable(f"{search.q or 'New roles'} · JobCache"),
            link=request.build_absolute_uri(address(self.links.search, to_pairs(search))),
            description="",
            feed_url=request.build_absolute_uri(address(request.path, to_pairs(search))),
            author_name="JobCache",
        )
        for card in cards(results.roles, self.links, search.filters, results.near):
            feed.add_item(**atom_entry(request, card))
        return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


def atom_entry(request: HttpRequest, card: Card) -> dict[str, Any]:
    role = card.role
    facts = " · ".join(filter(None, (card.places, card.workplace, card.pay, card.facts)))
    return {
        "title": printable(job_label(role.title, role.company)),
        "link": request.build_absolute_uri(card.url),
        # Readers take a summary as HTML, so the ad's words are escaped inside it.
        "description": printable(format_html_join("", "<p>{}</p>", ([text] for text in (facts, role.summary) if text))),
        "unique_id": f"urn:jobcache:role:{role.id}",
        "pubdate": datetime.combine(role.posted, time(), UTC),
        "updateddate": datetime.combine(max(role.posted, role.first_seen), time(), UTC),
        "categories": [printable(name) for name, _ in card.skills],
    }
