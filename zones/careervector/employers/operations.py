from datetime import datetime

from seam.messages.capture import Sought
from zones.careervector.tracker.operations import track
from zones.careervector.tracker.types import NewJob
from zones.careervector.workspaces.models import Workspace


def track_if_found(workspace: Workspace, sought: Sought, *, now: datetime) -> str | None:
    """The id of the job in the tracker."""
    return track(workspace, NewJob(role_id=sought.role.id), now=now)[0] if sought.role else None
