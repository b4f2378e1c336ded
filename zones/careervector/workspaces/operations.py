"""Changes to a workspace, its profile and its mutes."""

from datetime import datetime
from typing import Any

import msgspec
from django.db import transaction

from seam.edge import participants
from seam.messages.base import Invalid
from zones.careervector.db import CAREERVECTOR
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.types import Profile


def create_workspace(*, now: datetime) -> tuple[Workspace, str]:
    """The workspace, and the token of its first link."""
    return participants.create(EDGE, now=now)


@transaction.atomic(using=CAREERVECTOR)
def update_profile(workspace: Workspace, **changes: Any) -> Profile:
    """Set some fields of `Profile`, and keep the rest."""
    EDGE.lock(workspace)
    workspace.refresh_from_db(fields=["profile"])
    try:
        profile = msgspec.convert(workspace.profile | changes, Profile)
    except msgspec.ValidationError as error:
        raise Invalid(f"The profile cannot be used: {error}.") from None
    workspace.profile = msgspec.to_builtins(profile)
    workspace.save(update_fields=["profile"])
    return profile
