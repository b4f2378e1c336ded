"""Bring the stored traits up to date, and decide anew every group that the changed ads could touch."""

from typing import NamedTuple

import msgspec

from seam.names import name_key
from zones.core.capture.models import Board
from zones.core.db import copy_rows
from zones.core.roles.companies import companies_named, improve_names
from zones.core.roles.grouping import Published, group
from zones.core.roles.members import Member
from zones.core.roles.models import AdTraits, Company, MergeKey
from zones.core.roles.names import is_slug
from zones.core.roles.sql import array, run
from zones.core.roles.traits import Traits, traits_of

_SELECT_TRAITS = (
    "SELECT ad_id, encoded, company_id, role_id FROM core_adtraits JOIN core_ad ON id = ad_id WHERE ad_id = ANY(%s)"
)
_decoder = msgspec.msgpack.Decoder(Traits)


class Known(NamedTuple):
    traits: Traits
    company_id: int | None


class Regrouping(NamedTuple):
    groups: list[list[int]]
    company_ids: dict[int, int | None]  # by ad
    role_of: dict[int, str]  # each ad's role until now
    renamed: list[Company]


def regroup(ads: list[Member]) -> Regrouping:
    staying = [ad for ad in ads if not ad.withdrawn]
    employers = _employers(staying)
    renamed = improve_names(
        (employers[ad.id], (ad.raw.company, ad.reading.document.text))
        for ad in staying
        if ad.raw.company and ad.id in employers
    )
    stored = _Stored(ads)
    before, after = dict(stored.known), _derive(staying, employers)
    groups = group(
        {ad_id: known.traits for ad_id, known in after.items()},
        [Published(known.traits, stored.role_of[ad_id]) for ad_id, known in before.items()],
        stored.sharing,
    )
    _store(before, after)
    grouped = {ad_id for ids in groups for ad_id in ids}
    return Regrouping(
        groups=groups,
        company_ids={ad_id: (after.get(ad_id) or stored.known[ad_id]).company_id for ad_id in grouped},
        role_of={ad_id: role for ad_id, role in stored.role_of.items() if ad_id in grouped or ad_id in stored.changed},
        renamed=renamed,
    )


class _Stored:
    """What is stored of the changed ads, and of the others once grouping asks for them."""

    def __init__(self, changed: list[Member]) -> None:
        self.changed = {ad.id for ad in changed}
        self.role_of = {ad.id: ad.role_id for ad in changed if ad.role_id}
        self.known: dict[int, Known] = {}
        self._load(set(self.role_of))

    def sharing(self, keys: set[int]) -> dict[int, Published]:
        rows = run("SELECT ad_id FROM core_mergekey WHERE key = ANY(%s)", array(keys))
        return self._load({ad_id for (ad_id,) in rows if ad_id not in self.known} - self.changed)

    def _load(self, ad_ids: set[int]) -> dict[int, Published]:
        found = {}
        for ad_id, encoded, company_id, role_id in run(_SELECT_TRAITS, array(ad_ids)) if ad_ids else ():
            found[ad_id] = Published(_decoder.decode(encoded), role_id)
            self.known[ad_id], self.role_of[ad_id] = Known(found[ad_id].traits, company_id), role_id
        return found


def _employers(ads: list[Member]) -> dict[int, Company]:
    """An ad's own word, unless that is missing or a mere slug and its board has a company."""
    boards = Board.objects.filter(id__in={ad.board_id for ad in ads if ad.board_id}).select_related("company")
    owners = {board.id: board.company for board in boards if board.company}
    found = {
        ad.id: owners[ad.board_id]
        for ad in ads
        if ad.board_id in owners and (not name_key(ad.raw.company) or is_slug(ad.raw.company or ""))
    }
    rest = [ad for ad in ads if ad.id not in found and name_key(ad.raw.company)]
    named = companies_named((ad.raw.company or "", ad.reading.document.text) for ad in rest)
    return found | {ad.id: named[name_key(ad.raw.company)] for ad in rest}


def _derive(ads: list[Member], employers: dict[int, Company]) -> dict[int, Known]:
    pins = dict(run("SELECT ad_id, label FROM core_pin WHERE ad_id = ANY(%s)", array(ad.id for ad in ads)))
    found = {}
    for ad in ads:
        company = employers.get(ad.id)
        traits = traits_of(ad.raw, ad.reading, employer=name_key(company and company.slug), pin=pins.get(ad.id))
        found[ad.id] = Known(traits, company.id if company else None)
    return found


def _store(before: dict[int, Known], after: dict[int, Known]) -> None:
    old = {ad_id: known for ad_id, known in before.items() if after.get(ad_id) != known}
    new = {ad_id: known for ad_id, known in after.items() if before.get(ad_id) != known}
    if old:
        keys = _key_rows(old)
        run("DELETE FROM core_adtraits WHERE ad_id = ANY(%s)", array(old))
        run(
            "DELETE FROM core_mergekey WHERE (key, ad_id) IN (SELECT * FROM unnest(%s::bigint[], %s::bigint[]))",
            array(key for key, _ in keys),
            array(ad_id for _, ad_id in keys),
        )
    rows = ((ad_id, known.company_id, msgspec.msgpack.encode(known.traits)) for ad_id, known in new.items())
    copy_rows(AdTraits, ("ad_id", "company_id", "encoded"), rows)
    copy_rows(MergeKey, ("key", "ad_id"), _key_rows(new))


def _key_rows(ads: dict[int, Known]) -> list[tuple[int, int]]:
    return [(key, ad_id) for ad_id, known in ads.items() for key in known.traits.keys]
