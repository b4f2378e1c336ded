"""After a change of the lexicon, only the ads that have a changed spelling are read again."""

from datetime import datetime, timedelta
from itertools import batched

from seam.messages.base import Unavailable
from seam.skills.spelling import variants
from zones.core.backfill.operations import start_backfill
from zones.core.backfill.rereading import outdated, reread
from zones.core.db import advisory_lock
from zones.core.lexicon.models import DuePhrase
from zones.core.lexicon.publishing import EVERY_AD
from zones.core.lexicon.queries import look_again
from zones.core.search.queries import roles_with_phrase

# An ad that was read just before the change may not be in the index yet, so each phrase is looked up twice.
SECOND_PASS = timedelta(minutes=2)


def reread_affected_ads(*, now: datetime) -> int:
    """Gives the number of ads read."""
    with advisory_lock("lexicon rereading", wait=False) as held:
        due = dict(DuePhrase.objects.filter(due_at__lte=now).values_list("id", "text")) if held else {}
        if not due:
            return 0
        look_again()
        try:
            ad_ids = _affected(set(due.values()))
        except Unavailable:  # the index is being rebuilt; the rows stay due
            return 0
        reread(ad_ids)
        done = DuePhrase.objects.filter(id__in=due)
        done.filter(last_pass=True).delete()
        done.update(last_pass=True, due_at=now + SECOND_PASS)
        return len(ad_ids)


def _affected(phrases: set[str]) -> list[int]:
    ads = outdated(["skills"])
    if EVERY_AD in phrases:
        if ads.exists():
            start_backfill("skills")
        return []
    forms = {form for phrase in phrases for form in (phrase, *variants(phrase, inflect=True))}
    roles = {role for form in forms for role in roles_with_phrase(form)}
    found = {id for some in batched(roles, 5_000) for id in ads.filter(role__in=some).values_list("id", flat=True)}
    return sorted(found.union(ads.filter(pending__isnull=False, role=None).values_list("id", flat=True)))
