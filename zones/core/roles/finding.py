"""The admin console's searches and counts. Each goes through an index, so none slows with the corpus."""

from functools import cached_property

from django.contrib.postgres.search import SearchQuery
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Q, QuerySet

from seam.names import MAX_NAME, name_key
from zones.core.capture.models import Ad
from zones.core.capture.urls import url_hash
from zones.core.db import CORE
from zones.core.roles.models import TITLE_WORDS, CompanyAlias, Role
from zones.core.roles.sql import run

MOST_FOUND = 1_000
MOST_COUNTED = 50_000


class LargeTablePaginator(Paginator):
    """Counts exactly up to a limit, and past it takes the planner's estimate."""

    object_list: QuerySet

    @cached_property
    def count(self) -> int:
        rows = self.object_list.order_by().values("pk")
        counted = rows[:MOST_COUNTED].count()
        if counted < MOST_COUNTED:
            return counted
        statement, parameters = rows.query.get_compiler(CORE).as_sql()
        [(plans,)] = run(f"EXPLAIN (FORMAT JSON) {statement}", *parameters)
        return max(counted, plans[0]["Plan"]["Plan Rows"])


def find_companies(term: str) -> list[int]:
    """By the start of any of their names, in any spelling."""
    key = name_key(term)
    aliases = CompanyAlias.objects.filter(key__startswith=key) if key else CompanyAlias.objects.none()
    return list(aliases.values_list("company_id", flat=True)[:MOST_FOUND])


@transaction.atomic(using=CORE)
def find_roles(term: str) -> list[str]:
    """By id, by an ad's address, by company, or by words of the title."""
    if address := url_hash(term):
        return list(Ad.objects.filter(url_hash=address, role__isnull=False).values_list("role_id", flat=True))
    term = term[:MAX_NAME].strip()
    run("SET LOCAL enable_seqscan = off")  # with a limit, the planner would bet on finding matches early
    wanted = Q(id=term) | Q(words=SearchQuery(term, config="simple")) | Q(company__in=find_companies(term))
    roles = Role.objects.alias(words=TITLE_WORDS).filter(wanted).values_list("id", "merged_into_id")
    return [target or role_id for role_id, target in roles[:MOST_FOUND]]


def ad_search(term: str) -> Q:
    """By id or address, or else the ads of the roles found."""
    if address := url_hash(term):
        return Q(url_hash=address)
    by_id = Q(id=int(term)) if term.isdecimal() and len(term) < 19 else Q()
    return by_id | Q(role__in=find_roles(term))
