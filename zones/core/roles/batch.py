"""One batch of the publication log, from its pending ads to its rows."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Max

from seam.messages.roles import ChangeKind, RoleCard
from zones.core.capture.models import Ad, Dataset
from zones.core.db import copy_rows, update_rows
from zones.core.packing import pack, unpack
from zones.core.reading.pipeline import digest
from zones.core.reading.types import Reading
from zones.core.roles.cards import build_card
from zones.core.roles.identity import new_ids, succeed
from zones.core.roles.members import COLUMNS, Member, best_first
from zones.core.roles.models import Company, Publication, Role, RoleChange
from zones.core.roles.regrouping import regroup
from zones.core.roles.sql import array, run

SELECT_ADS = f"SELECT {', '.join(COLUMNS)} FROM core_ad"


class _Stored(NamedTuple):
    first_publication: int
    text_hash: int
    lead_ad_id: int | None
    company_id: int | None
    packed_card: bytes


class Batch:
    """Runs inside the publisher's transaction, which holds the pending ads' rows."""

    def __init__(self, pending: list[Member], now: datetime) -> None:
        self.now = now
        self.pending = {ad.id: ad for ad in pending}
        self.number = (Publication.objects.aggregate(last=Max("number"))["last"] or 0) + 1
        self.groups, self.company_ids, self.role_of, self.renamed = regroup(pending)
        self.stored = _stored_roles(set(self.role_of.values()))
        self.changes: dict[str, ChangeKind] = {}

    def publish(self) -> bool:
        """Whether any role changed, and so whether the batch took a number."""
        kept, merged, unnamed = succeed(
            self.groups, self.role_of, {role_id: role.first_publication for role_id, role in self.stored.items()}
        )
        touched = self._touched(kept)
        members = self._members(ad for ads in (*touched.values(), *unnamed) for ad in ads)
        seeds = [f"{members[ads[0]].key} {members[ads[0]].raw.company}" for ads in unnamed]
        touched |= zip(new_ids(seeds), unnamed, strict=True)
        new_role_of = {ad: role_id for role_id, ads in (kept | touched).items() for ad in ads}
        targets = {role_id: new_role_of[ads[0]] for role_id, ads in merged.items()}

        self._write_roles({role_id: [members[ad] for ad in ads] for role_id, ads in touched.items()})
        self._write_ads(new_role_of)
        self._merge(targets)
        self._remove(self.stored.keys() - kept.keys() - merged.keys())
        self._log(targets, new_role_of)
        # The other cards of a renamed company follow in a later batch.
        leads = Role.objects.filter(company__in=self.renamed).exclude(id__in=touched).values("lead_ad_id")
        if self.renamed:
            Ad.objects.filter(id__in=leads, pending=None).update(pending="backfill")
        return bool(self.changes)

    def _touched(self, kept: dict[str, list[int]]) -> dict[str, list[int]]:
        before = defaultdict(list)
        for ad, role_id in sorted(self.role_of.items()):
            before[role_id].append(ad)
        return {
            role_id: ads
            for role_id, ads in kept.items()
            if ads != before[role_id] or any(ad in self.pending for ad in ads)
        }

    def _members(self, ad_ids: Iterable[int]) -> dict[int, Member]:
        rows = run(f"{SELECT_ADS} WHERE id = ANY(%s)", array(set(ad_ids) - self.pending.keys()))
        members = self.pending | {row[0]: Member(*row) for row in rows}
        revised = [ad.id for ad in members.values() if ad.role_id or ad.revised_at != ad.first_seen]
        for ad_id, packed in run(
            "SELECT ad_id, packed_reading FROM core_revision WHERE ad_id = ANY(%s)", array(revised)
        ):
            posted = unpack(packed, Reading).dates.posted or date.max
            members[ad_id].posted_before = min(members[ad_id].posted_before, posted)
        return members

    def _write_roles(self, roles: dict[str, list[Member]]) -> None:
        companies = Company.objects.in_bulk({self.company_ids[ad.id] for ads in roles.values() for ad in ads} - {None})
        dataset_ids = {ad.dataset_id for ads in roles.values() for ad in ads if ad.dataset_id}
        datasets = dict(Dataset.objects.filter(id__in=dataset_ids).values_list("id", "name"))
        new, changed = [], []
        for role_id, members in roles.items():
            ads = best_first(members)
            company_id = next(filter(None, (self.company_ids[ad.id] for ad in ads)), None)
            card = build_card(role_id, ads, companies.get(company_id), datasets)
            row = {
                "id": role_id,
                "title": card.title,
                "company_id": company_id,
                "packed_card": pack(card),
                "lead_ad_id": ads[0].id,
                "text_hash": digest(*dict.fromkeys(ad.reading.document.text for ad in ads)),
            }
            if (stored := self.stored.get(role_id)) is None:
                new.append({**row, "first_publication": self.number})
                self.changes[role_id] = "new"
            elif kind := _change(stored, card, row["text_hash"]):
                changed.append(row)
                self.changes[role_id] = kind
            elif (stored.lead_ad_id, stored.company_id) != (ads[0].id, company_id):
                changed.append(row)
        update_rows(Role, changed)
        if new:
            # An id that a split brings back stops being a redirect.
            run("DELETE FROM core_role WHERE id = ANY(%s)", array(str(row["id"]) for row in new))
            copy_rows(Role, list(new[0]), (list(row.values()) for row in new))

    def _write_ads(self, new_role_of: dict[int, str]) -> None:
        moves = {ad: role for ad, role in new_role_of.items() if ad in self.pending or self.role_of[ad] != role}
        run(
            "UPDATE core_ad SET role_id = move.role_id, pending = CASE WHEN move.held THEN NULL ELSE pending END"
            " FROM unnest(%s::bigint[], %s::text[], %s::boolean[]) AS move (id, role_id, held)"
            " WHERE core_ad.id = move.id",
            array(moves),
            array(moves.values()),
            array(ad in self.pending for ad in moves),
        )
        if withdrawn := [ad.id for ad in self.pending.values() if ad.withdrawn]:
            Ad.objects.filter(id__in=withdrawn).only("id").delete()

    def _merge(self, targets: dict[str, str]) -> None:
        if not targets:
            return
        # Redirects to a role that ends move on with it, so that none is longer than one step.
        earlier = Role.objects.filter(merged_into__in=targets).values_list("id", "merged_into_id")
        update_rows(Role, [{"id": role_id, "merged_into_id": targets[old]} for role_id, old in earlier])
        ended = {"merged_at": self.now, "lead_ad_id": None, "company_id": None}
        update_rows(Role, [{"id": role_id, "merged_into_id": target, **ended} for role_id, target in targets.items()])
        self.changes |= dict.fromkeys(targets, "merged")

    def _remove(self, role_ids: set[str]) -> None:
        if role_ids:
            run("DELETE FROM core_role WHERE id = ANY(%s) OR merged_into_id = ANY(%s)", *[array(role_ids)] * 2)
            self.changes |= dict.fromkeys(sorted(role_ids), "removed")

    def _log(self, targets: dict[str, str], new_role_of: dict[int, str]) -> None:
        if not self.changes:
            return
        captured = [ad.id for ad in self.pending.values() if ad.pending != "backfill"]
        news = {roles.get(ad) for ad in captured for roles in (self.role_of, new_role_of)}
        news |= {new_role_of[ad] for ad, role_id in self.role_of.items() if role_id in news and ad in new_role_of}
        Publication.objects.create(number=self.number, published_at=self.now)
        rows = (
            (self.number, role_id, kind, targets.get(role_id, ""), news.isdisjoint({role_id, targets.get(role_id, "")}))
            for role_id, kind in self.changes.items()
        )
        copy_rows(RoleChange, ("publication_id", "role_id", "kind", "merged_into", "backfill"), rows)


def _stored_roles(role_ids: set[str]) -> dict[str, _Stored]:
    columns = ", ".join(_Stored._fields)
    rows = run(f"SELECT id, {columns} FROM core_role WHERE id = ANY(%s)", array(role_ids))
    return {role_id: _Stored(*row) for role_id, *row in rows}


def _change(stored: _Stored, card: RoleCard, text_hash: object) -> ChangeKind | None:
    old = unpack(stored.packed_card, RoleCard)
    if (old.closed is None) != (card.closed is None):
        return "closed" if card.closed else "reopened"
    return None if (old, stored.text_hash) == (card, text_hash) else "changed"
