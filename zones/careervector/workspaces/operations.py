"""Changes to a workspace, its profile, its links and its mutes."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from msgspec.structs import replace

from seam import money
from seam.edge import erasure, participants
from seam.edge.models import Link
from seam.messages.base import Invalid, NotFound
from seam.messages.search import MAX_QUERY_LENGTH, Filters, GetCards, Near, Search
from web.labels import job_label, one_line
from web.search.params import country_code
from zones.careervector.accounts import queries as accounts
from zones.careervector.core import core
from zones.careervector.facts import note_profile, note_roles
from zones.careervector.workspaces import queries
from zones.careervector.workspaces.models import EDGE, Mute, Workspace
from zones.careervector.workspaces.types import Muted, NewMute, Profile

MAX_TITLE_WORDS = 60  # what one search can take
MAX_MUTES = {"role": 50_000, "company": 1_000, "word": 200}


def create_workspace(*, now: datetime) -> tuple[Workspace, str]:
    """The workspace, and the token of its first link."""
    return participants.create(EDGE, now=now)


def delete_workspace(workspace: Workspace, *, now: datetime) -> str:
    """Gives the ticket under which Core's erasure can be followed."""
    return erasure.delete(EDGE, workspace, now=now)


def set_link_saved(workspace: Workspace, *, saved: bool) -> None:
    Workspace.objects.filter(pk=workspace.pk).update(link_saved=saved)


def add_link(workspace: Workspace, *, label: str, now: datetime) -> tuple[Link, str]:
    return participants.add_link(EDGE, workspace, label=one_line(label, 100) or "Another link", now=now)


@EDGE.atomic()
def revoke_link(workspace: Workspace, link_id: UUID) -> None:
    EDGE.lock(workspace)  # so that the account is not detached meanwhile
    participants.revoke_link(EDGE, workspace, link_id, keep_one=not accounts.opens_by_account(workspace))


@EDGE.atomic()
def replace_link(workspace: Workspace, link: Link, *, now: datetime) -> str:
    _, token = add_link(workspace, label=link.label, now=now)
    revoke_link(workspace, link.pk)
    set_link_saved(workspace, saved=False)
    return token


def update_profile(workspace: Workspace, **changes: Any) -> Profile:
    """Set some fields of `Profile`, and keep the rest. A place that nobody knows is refused."""
    given = _profile_of(changes)
    if "places" in changes:
        known = queries.profile(workspace).places
        changes["places"] = [place if place in known else _place_named(place) for place in _each_once(given.places)]
    with EDGE.atomic():
        EDGE.lock(workspace)
        workspace.refresh_from_db(fields=["profile"])
        return store_profile(workspace, _profile_of(workspace.profile | changes))


def store_profile(workspace: Workspace, profile: Profile) -> Profile:
    profile = replace(
        profile,
        titles=_each_once(profile.titles),
        places=_each_once(profile.places),
        workplace=tuple(dict.fromkeys(profile.workplace)),
        seniority=tuple(dict.fromkeys(profile.seniority)),
    )
    query = queries.search_of(profile).q
    if len(query) > MAX_QUERY_LENGTH or len(re.findall(r"[^\W_]+", " ".join(profile.titles))) > MAX_TITLE_WORDS:
        raise Invalid(f"The job titles are too long to search for. Keep them to {MAX_TITLE_WORDS} words in all.")
    if profile.pay_currency not in money.CURRENCIES:
        raise Invalid(f"There is no exchange rate for the currency {profile.pay_currency}.")
    workspace.profile = msgspec.json.decode(msgspec.json.encode(profile))
    workspace.save(update_fields=["profile"])
    note_profile(workspace)
    return profile


def _profile_of(fields: dict[str, Any]) -> Profile:
    try:
        return msgspec.convert(fields, Profile)
    except msgspec.ValidationError as error:
        raise Invalid(f"The profile cannot be used: {error}.") from None


def _place_named(text: str) -> str:
    """A town gets its full name, which shows the person how it was understood."""
    if country_code(text):
        return text
    name = core(Search(filters=Filters(near=Near(text)), facets=(), limit=0)).results.near or text
    return name if "," in name or (country_code(name) and "," not in text) else text


def _each_once(texts: Iterable[str]) -> tuple[str, ...]:
    firsts: dict[str, str] = {}
    for text in map(one_line, texts):
        if any(map(str.isalnum, text)):
            firsts.setdefault(text.casefold(), text)
    return tuple(firsts.values())


def mute(workspace: Workspace, new: NewMute, *, now: datetime) -> Muted:
    """Muting twice is muting once. A role is muted under its id of today, which its reposts keep."""
    if new.kind == "role":
        role_id = new.value.strip().lower()
        if (card := core(GetCards((role_id,))).get(role_id)) is None:
            raise NotFound("There is no role with this id.")
        new = NewMute("role", card.id, job_label(card.title, card.company))
    with EDGE.atomic():
        (value,) = store_mutes(workspace, [new], now=now)
        row = workspace.mutes.get(kind=new.kind, value=value)
    return Muted(row.id, new.kind, row.value, row.label, row.created_at)


@EDGE.atomic()
def store_mutes(workspace: Workspace, news: Sequence[NewMute], *, now: datetime) -> list[str]:
    """Gives the values as stored."""
    rows = [_mute_row(workspace, new, now) for new in news]
    EDGE.lock(workspace)
    Mute.objects.bulk_create(rows, ignore_conflicts=True, batch_size=5_000)
    for kind in {new.kind for new in news}:
        if workspace.mutes.filter(kind=kind).count() > MAX_MUTES[kind]:
            raise Invalid(f"A workspace can have {MAX_MUTES[kind]:,} mutes of the kind “{kind}”. Undo some first.")
    _note_mutes(workspace, rows)
    return [row.value for row in rows]


def _mute_row(workspace: Workspace, new: NewMute, now: datetime) -> Mute:
    value = one_line(new.value)
    if not any(map(str.isalnum, value)) or len(value.lower()) > 200:
        raise Invalid(f"Name the {new.kind} to mute, in at most 200 characters.")
    label = one_line(new.label, 400) or value
    return Mute(workspace=workspace, kind=new.kind, value=value.lower(), label=label, created_at=now)


@EDGE.atomic()
def unmute(workspace: Workspace, mute_id: int) -> None:
    EDGE.lock(workspace)
    if (row := workspace.mutes.filter(pk=mute_id).first()) is None:
        raise NotFound("There is no such mute.")
    row.delete()
    _note_mutes(workspace, [row])


def _note_mutes(workspace: Workspace, changed: Sequence[Mute]) -> None:
    note_roles(workspace, [row.value for row in changed if row.kind == "role"])
    if any(row.kind != "role" for row in changed):
        note_profile(workspace)
