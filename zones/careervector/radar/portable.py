"""Dismissals, in an export. A list is not exported: the new workspace gets one of its own."""

from zones.careervector.radar import queries
from zones.careervector.radar.models import Dismissal
from zones.careervector.radar.types import Dismissals
from zones.careervector.workspaces.models import Workspace

Part = Dismissals


def export(workspace: Workspace) -> Part:
    return Part(queries.dismissed(workspace)[::-1])


def restore(workspace: Workspace, part: Part) -> None:
    rows = (
        Dismissal(workspace=workspace, role_id=each.role_id, title=each.title, company=each.company, at=each.at)
        for each in part.dismissed
    )
    Dismissal.objects.bulk_create(rows, ignore_conflicts=True, batch_size=5_000)
