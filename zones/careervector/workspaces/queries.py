"""Reading a workspace's profile, mutes and links, and the search that they add up to."""

import re

import msgspec
from msgspec.structs import replace

from seam.edge.models import Link
from seam.messages.search import ChoiceFacet, FilterName, Filters, Mutes, Near, Search
from zones.careervector.resumes.queries import abilities
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.types import Muted, Overview, Profile, WorkspaceLink


def profile(workspace: Workspace) -> Profile:
    return msgspec.convert(workspace.profile, Profile)


def overview(workspace: Workspace) -> Overview:
    return Overview(workspace.created_at, workspace.last_active_at, profile(workspace))


def links(workspace: Workspace, *, current: Link) -> list[WorkspaceLink]:
    rows = EDGE.rows(Link, workspace).order_by("created_at")
    return [WorkspaceLink(row.id, row.label, row.created_at, row.last_used_at, row == current) for row in rows]


def muted(workspace: Workspace) -> list[Muted]:
    rows = workspace.mutes.order_by("-id").values_list("id", "kind", "value", "label", "created_at")
    return [Muted(*row) for row in rows]  # type: ignore[arg-type]


def mutes(workspace: Workspace) -> Mutes:
    """Sorted, so that equal mutes give one request key."""
    values: dict[str, list[str]] = {"role": [], "company": [], "word": []}
    for kind, value in sorted(workspace.mutes.values_list("kind", "value")):
        values[kind].append(value)
    return Mutes(roles=tuple(values["role"]), companies=tuple(values["company"]), words=tuple(values["word"]))


def wanted(workspace: Workspace) -> Search:
    """The profile's titles, limits and mutes, with the active résumé's abilities."""
    return replace(search_of(profile(workspace)), mutes=mutes(workspace), abilities=abilities(workspace))


def search_of(wishes: Profile) -> Search:
    """Most ads leave something unsaid, so a limit drops only the roles that are known to break it."""
    include: dict[ChoiceFacet, tuple[str, ...]] = {}
    unstated: list[FilterName] = []
    near = None
    if wishes.places:
        or_remote = not wishes.workplace or "remote" in wishes.workplace
        near = Near(wishes.places[0], wishes.km, or_remote, others=wishes.places[1:])
    if wishes.workplace:
        include["workplace"] = wishes.workplace
        if "onsite" in wishes.workplace:  # an ad that does not say usually means on site
            unstated.append("workplace")
    if wishes.seniority:
        include["seniority"] = wishes.seniority
        unstated.append("seniority")
    if wishes.min_pay:
        unstated.append("pay")
    filters = Filters(
        include={facet: tuple(sorted(values)) for facet, values in include.items()},
        exclude={"sponsorship": ("no",)} if wishes.needs_sponsorship else {},
        near=near,
        min_pay=wishes.min_pay or None,
        pay_currency=wishes.pay_currency,
        keep_unstated=tuple(sorted(unstated)),
    )
    return Search(q=_query_of(wishes.titles), filters=filters)


def _query_of(titles: tuple[str, ...]) -> str:
    """Plain words can also find roles by meaning, but only phrases can be joined by OR."""
    plain = [" ".join(re.sub(r'["“”„«»():|]|(?<!\w)[-\u2212]', " ", title).split()) for title in titles]
    return plain[0] if len(plain) == 1 else " OR ".join(f'"{title}"' for title in plain)
