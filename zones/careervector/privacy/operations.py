from datetime import datetime, timedelta

from seam.edge import erasure, retention, rotation
from zones.careervector.alerts import waking
from zones.careervector.facts import note_everything
from zones.careervector.privacy.types import ABANDONED_AFTER
from zones.careervector.workspaces.models import EDGE, Workspace

GRACE_AFTER_START = timedelta(hours=2)


def set_learning(workspace: Workspace, on: bool, *, now: datetime) -> None:
    if not on:
        erasure.stop_learning(EDGE, workspace, now=now)
        return
    with EDGE.atomic():
        erasure.start_learning(EDGE, workspace, now=now)
        note_everything(workspace)


def replace_key(workspace: Workspace, *, now: datetime) -> None:
    rotation.rotate(EDGE, workspace, now=now)


def expire(*, now: datetime) -> None:
    """Whoever starts their own site again after a year has come back for their workspace, and gets time to open it."""
    running = waking.has_run_since(now - GRACE_AFTER_START, now)
    retention.expire(EDGE, abandoned_after=ABANDONED_AFTER if running else None, now=now)
