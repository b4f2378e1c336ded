"""The profile and the mutes, in an export. Links and keys stay behind, so the file opens nothing."""

from typing import Annotated

from django.utils import timezone
from msgspec import Meta, Struct

from zones.careervector.workspaces import operations, queries
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.types import NewMute, Profile


class Part(Struct, forbid_unknown_fields=True):
    profile: Profile = Profile()
    mutes: Annotated[tuple[NewMute, ...], Meta(max_length=sum(operations.MAX_MUTES.values()))] = ()


def export(workspace: Workspace) -> Part:
    mutes = tuple(NewMute(mute.kind, mute.value, mute.label) for mute in reversed(queries.muted(workspace)))
    return Part(queries.profile(workspace), mutes)


def restore(workspace: Workspace, part: Part) -> None:
    operations.store_profile(workspace, part.profile)
    operations.store_mutes(workspace, part.mutes, now=timezone.now())
