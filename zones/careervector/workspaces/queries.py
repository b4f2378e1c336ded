"""Reading a workspace's profile and mutes, and the search that they add up to."""

import msgspec

from seam.messages.search import Mutes, Search
from zones.careervector.workspaces.models import Workspace
from zones.careervector.workspaces.types import Profile


def profile(workspace: Workspace) -> Profile:
    return msgspec.convert(workspace.profile, Profile)


def mutes(workspace: Workspace) -> Mutes:
    values: dict[str, list[str]] = {"role": [], "company": [], "word": []}
    for kind, value in workspace.mutes.order_by("value").values_list("kind", "value"):
        values[kind].append(value)
    return Mutes(roles=tuple(values["role"]), companies=tuple(values["company"]), words=tuple(values["word"]))


def wanted(workspace: Workspace) -> Search:
    """The profile's titles, limits and mutes, with the active résumé's abilities."""
    return Search(q=" OR ".join(f'"{title}"' for title in profile(workspace).titles), mutes=mutes(workspace))
