"""What a workspace adds to a search, and why a search leaves a role out."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from seam.edge import fast_lane
from seam.messages.base import Invalid
from seam.messages.roles import RoleCard
from seam.messages.search import Abilities, Explain, Explanation, FilterName, Search
from web.labels import day_label
from web.search.filters import TITLES
from web.search.params import MAX_PHRASES, MAX_TERMS, to_lists
from zones.careervector.core import core
from zones.careervector.resumes import queries as resumes
from zones.careervector.workspaces import queries as workspaces
from zones.careervector.workspaces.models import EDGE, Workspace

MAX_URL_LENGTH = 4_000


class HidingReason(Struct, frozen=True):
    """`filter` names the filter at fault, and `mute_id` the mute to undo."""

    kind: Literal["closed", "mute", "words", "filter"]
    text: str
    filter: FilterName | None = None
    mute_id: int | None = None


class WhyNot(Struct, frozen=True):
    """With no reasons, the search does find the role."""

    role: RoleCard
    reasons: list[HidingReason]


def personal(workspace: Workspace, asked: Search) -> Search:
    """With the workspace's mutes and skills. Every role gets a match, even before there is a résumé."""
    own, typed = resumes.abilities(workspace) or Abilities(), asked.abilities or Abilities()
    phrases = typed.phrases + own.phrases
    abilities = Abilities((own.skills + typed.skills)[:MAX_TERMS], phrases[:MAX_PHRASES])
    return replace(asked, abilities=abilities, mutes=workspaces.mutes(workspace))


def last_search(workspace: Workspace) -> Search | None:
    return fast_lane.last_asked(EDGE, workspace)


def profile_search(workspace: Workspace) -> Search:
    """With no wanted title to be relevant to, the best matches come first."""
    search = workspaces.search_of(workspaces.profile(workspace))
    return replace(search, sort="match") if not search.q and resumes.abilities(workspace) else search


def from_profile(workspace: Workspace, given: dict[str, Any]) -> dict[str, Any]:
    """The parameters of the profile's search, with those given in their place."""
    return to_lists(profile_search(workspace)) | given


def search_in_use(workspace: Workspace) -> Search:
    return last_search(workspace) or profile_search(workspace)


def why_not(workspace: Workspace, url: str, asked: Search) -> WhyNot:
    url = url.replace("\0", "").strip()
    if not 0 < len(url) <= MAX_URL_LENGTH:
        raise Invalid(f"Give the address of the job's page, in at most {MAX_URL_LENGTH:,} characters.")
    found = core(Explain(url, personal(workspace, asked)))
    reasons = _mute_reasons(workspace, found)
    if "status" in found.filters and found.role.closed:
        reasons.insert(0, HidingReason("closed", f"It closed on {day_label(found.role.closed)}.", "status"))
    elif "status" in found.filters:
        reasons.append(HidingReason("filter", "It is open, and your search is for closed roles.", "status"))
    if not found.found_by_words:
        reasons.append(HidingReason("words", f"It does not match the words “{asked.q}”."))
    for name in found.filters:
        if name != "status":
            reasons.append(HidingReason("filter", f"Your “{TITLES[name]}” filter leaves it out.", name))
    return WhyNot(found.role, reasons)


def _mute_reasons(workspace: Workspace, found: Explanation) -> list[HidingReason]:
    role, texts = found.role, {}
    if found.role_muted:
        texts["role", role.id] = "You muted this role."
    if found.company_muted:
        texts["company", role.company_id or ""] = f"You muted the company {role.company}."
    texts |= {("word", word): f"It has the muted word “{word}”." for word in found.muted_words}
    ids = {(mute.kind, mute.value): mute.id for mute in workspaces.muted(workspace)} if texts else {}
    by_name = ids.get(("company", (role.company or "").lower()))
    return [
        HidingReason("mute", text, mute_id=ids.get(key, by_name if key[0] == "company" else None))  # type: ignore[arg-type]
        for key, text in texts.items()
    ]
