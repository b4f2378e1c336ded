from datetime import datetime

from seam.edge import erasure, rotation
from zones.careervector.radar.facts import note_everything
from zones.careervector.workspaces.models import EDGE, Workspace


def set_learning(workspace: Workspace, on: bool, *, now: datetime) -> None:
    if not on:
        erasure.stop_learning(EDGE, workspace, now=now)
        return
    with EDGE.atomic():
        erasure.start_learning(EDGE, workspace, now=now)
        note_everything(workspace)


def replace_key(workspace: Workspace, *, now: datetime) -> None:
    rotation.rotate(EDGE, workspace, now=now)
