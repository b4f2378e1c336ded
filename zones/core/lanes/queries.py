from collections.abc import Collection
from datetime import date
from typing import NamedTuple

import msgspec
from django.db.models import CharField, OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from seam.messages.facts import Noun, Profile
from seam.messages.lanes import Measure
from zones.core.db import CORE_READ
from zones.core.lanes.models import Interest, StoredFact
from zones.core.roles.models import Role


def profiles(participant_ids: Collection[str]) -> dict[str, Profile]:
    rows = StoredFact.objects.filter(participant_id__in=participant_ids, stream="profile")
    stored = rows.values_list("participant_id", "profile")
    return {owner: msgspec.json.decode(body or b"", type=Profile) for owner, body in stored}


class RoleInterest(NamedTuple):
    role_id: str
    total: int


def interest(
    noun: Noun, measure: Measure, *, since: date = date.min, among: Collection[str] | None = None, limit: int = 100
) -> list[RoleInterest]:
    """Roles by the sum of their released weekly counts, highest first. A merged role counts for its heir.

    A week with fewer than 10 participants adds nothing. Only `noun="person"` is applicant demand.
    """
    heir = Subquery(Role.objects.filter(id=OuterRef("role_id")).values("merged_into_id"))
    cells = Interest.objects.using(CORE_READ).filter(noun=noun, measure=measure, week__gte=since)
    cells = cells.annotate(role=Coalesce(heir, "role_id", output_field=CharField()))
    if among is not None:
        cells = cells.filter(role__in=among)
    totals = cells.values("role").annotate(total=Sum("count")).order_by("-total", "role")
    return [RoleInterest(*row) for row in totals.values_list("role", "total")[:limit]]
