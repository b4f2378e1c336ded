"""Forgetting: on request, and with age."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import ManyToOneRel, Q

from seam.messages.facts import KEEP_FACTS, KEEP_SHOWN
from seam.messages.lanes import Erasure, erasure_receipt
from zones.core.db import CORE
from zones.core.lanes.models import Alias, Participant, Quarantined, Receipt, StoredFact
from zones.core.lanes.participants import holding

KEEP_QUARANTINED = KEEP_RECEIPTS = timedelta(days=30)


def erase(erasures: Sequence[Erasure], *, now: datetime) -> dict[str, str]:
    """Gives a receipt for each, made from the keys that are read back as tombstoned."""
    keys = {key for erasure in erasures for key in erasure.keys}
    with holding(keys) as owners:
        ids = {owner.id for owner in owners.values()}
        Participant.objects.filter(id__in=ids, erased_at=None).update(erased_at=now, due=None)
        for relation in Participant._meta.get_fields(include_hidden=True):
            if isinstance(relation, ManyToOneRel) and relation.related_model is not Alias:
                relation.field.model._base_manager.filter(**{f"{relation.field.name}__in": ids}).delete()
        dead = set(
            Alias.objects.filter(key__in=keys).exclude(participant__erased_at=None).values_list("key", flat=True)
        )
    return {each.id: erasure_receipt(each.id, tuple(key for key in each.keys if key in dead)) for each in erasures}


def expire(*, now: datetime) -> None:
    """Whoever loses a fact is due again, so that what was learned from it goes too."""
    old = StoredFact.objects.filter(Q(at__lt=now - KEEP_FACTS) | Q(stream="shown", at__lt=now - KEEP_SHOWN))
    old = old.exclude(stream="profile")
    owners = list(old.values_list("participant_id", flat=True).distinct())
    for start in range(0, len(owners), 500):
        with transaction.atomic(using=CORE):
            some = Participant.objects.filter(id__in=owners[start : start + 500])
            held = list(some.order_by("id").select_for_update(no_key=True).values_list("id", flat=True))
            old.filter(participant_id__in=held).delete()
            some.filter(noun="person", erased_at=None, due=None).update(due=now)
    Quarantined.objects.filter(received_at__lt=now - KEEP_QUARANTINED).delete()
    Receipt.objects.filter(received_at__lt=now - KEEP_RECEIPTS).delete()
