"""Whether old and new ads were read alike. If they were not, a difference between them is no trend."""

from typing import Any

from seam.messages.market import Grouping, MarketRequest
from zones.core.backfill.models import Backfill
from zones.core.capture.models import Ad
from zones.core.db import CORE_READ
from zones.core.lexicon.models import DuePhrase
from zones.core.market.population import Population
from zones.core.roles.models import RoleChange

CHECKED_ROLES = 200
_STEP_OF = {
    "skill": "skills", "country": "places", "region": "places", "city": "places", "workplace": "places",
    "company": None, "dataset": None, "title": None,
}  # fmt: skip


def unevenly_read(roles: Population, request: MarketRequest[Any], by: Grouping | None = None) -> str | None:
    """Why these roles cannot be compared over time just now, if that is so."""
    steps = _steps_relied_on(request, by)
    if not steps or not len(roles):
        return None
    if _is_rereading(steps, roles.index.manifest.version):
        return "Not enough data just now: ads are being read again, and old and new ones cannot be compared until then."
    if step := _half_read(steps) or _of_mixed_versions(steps, roles):
        return f"Not enough data: old and new ads were read differently. “jobcache backfill {step}” evens them out."
    return None


def _steps_relied_on(request: MarketRequest[Any], by: Grouping | None) -> list[str]:
    filters = request.filters
    steps = {_STEP_OF.get(facet, "facts") for facet in (*filters.include, *filters.exclude, by) if facet}
    steps |= {"skills" if request.q else None, "places" if filters.near else None}
    steps |= {"facts" for limit in (filters.min_pay, filters.max_years) if limit is not None}
    return sorted(filter(None, steps))


def _is_rereading(steps: list[str], indexed: int) -> bool:
    """Asked in the order that the work flows, so that none of it slips between two questions."""
    unfinished = (Backfill.State.WAITING, Backfill.State.RUNNING)
    return (
        ("skills" in steps and DuePhrase.objects.using(CORE_READ).exists())
        or Backfill.objects.using(CORE_READ).filter(step__in=[*steps, "all"], state__in=unfinished).exists()
        or Ad.objects.using(CORE_READ).filter(pending="backfill").exists()
        or RoleChange.objects.using(CORE_READ).filter(publication_id__gt=indexed, backfill=True).exists()
    )


def _half_read(steps: list[str]) -> str | None:
    """A stopped rereading for a new lexicon. Versions cannot tell, since most changes reread only a few ads."""
    backfills = Backfill.objects.using(CORE_READ).filter(step__in=("skills", "all")).order_by("id")
    last = backfills.last() if "skills" in steps else None
    return "skills" if last and last.state != Backfill.State.DONE else None


def _of_mixed_versions(steps: list[str], roles: Population) -> str | None:
    """After an upgrade, new ads are read by newer code than old ones, until a backfill."""
    some = roles.index.role_ids(roles.rows[:: 1 + len(roles) // CHECKED_ROLES])
    stamps = Ad.objects.using(CORE_READ).filter(role_id__in=some).values_list("read_with", flat=True).distinct()
    versions = [dict(part.split("=") for part in stamp.split(";") if part) for stamp in stamps]
    for step in steps:
        # The last part of the skills step's version is the lexicon's.
        if len({found[step].rpartition(".")[0] if step == "skills" else found[step] for found in versions}) > 1:
            return step
    return None
