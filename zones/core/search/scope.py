"""The rows that a request is about. Search, advice and the market figures all start here."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from seam.messages.base import Unavailable
from seam.messages.search import Mutes, Search
from seam.skills.matcher import Matcher
from zones.core.db import CORE_READ
from zones.core.lexicon.queries import current_matcher
from zones.core.roles.models import Publication
from zones.core.search.filters import Selection, muted, select
from zones.core.search.finding import Finding, find_roles
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.snapshot import Snapshot, latest
from zones.core.search.index.store import Array, Damaged, Manifest, Store


@dataclass(frozen=True)
class Scope:
    index: Snapshot
    matcher: Matcher
    today: date
    selection: Selection
    finding: Finding
    found: RowSet  # what the query found, less what is muted
    rows: Array  # what the filters kept of that


def current_index() -> Snapshot:
    root = Path(settings.INDEX_DIR)
    try:
        return latest(root)
    except Damaged:
        if Publication.objects.using(CORE_READ).exists():
            raise Unavailable("The search index is being rebuilt. Try again in a moment.") from None
        return Snapshot(Store(root, Manifest(generation="")))


def scope_of(request: Search, *, scored: bool = False) -> Scope:
    """Only a `scored` scope can say how well each row fits the query."""
    index, matcher, today = current_index(), current_matcher(), timezone.now().date()
    selection = select(index, request.filters, matcher, today)
    finding = find_roles(index, request.q, matcher, exact=request.exact, scored=scored)
    found = finding.found
    if request.mutes != Mutes():
        found -= muted(index, request.mutes, matcher)
    if request.among is not None:
        found &= RowSet.of(index.mask_of_roles(request.among))
    return Scope(index, matcher, today, selection, finding, found, selection.keep(found).rows())
