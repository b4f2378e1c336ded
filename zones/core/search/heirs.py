"""Finding roles by ids that may predate a merge."""

from collections.abc import Collection

from zones.core.db import CORE_READ
from zones.core.roles.models import Role
from zones.core.search.index.snapshot import Snapshot


def rows_or_heirs(index: Snapshot, role_ids: Collection[str]) -> dict[str, int]:
    """Each role's row, or that of the role that it was merged into."""
    rows = index.rows_of_roles(role_ids)
    if gone := [role_id for role_id in role_ids if role_id not in rows and role_id.isalnum()]:
        merged = Role.objects.using(CORE_READ).filter(id__in=gone, merged_into__isnull=False)
        heirs = dict(merged.values_list("id", "merged_into_id"))
        heir_rows = index.rows_of_roles(heirs.values())
        rows |= {role_id: heir_rows[heir] for role_id, heir in heirs.items() if heir in heir_rows}
    return rows
