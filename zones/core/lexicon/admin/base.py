from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from zones.core.console.lists import ReadOnlyAdmin, ids_of

MOST_CHOSEN = 500  # a slip with "select all" must not switch a whole taxonomy on or off


class CurationAdmin(ReadOnlyAdmin):
    """Rows change through the lexicon's operations alone, so that every change is published."""

    def curate(self, request: HttpRequest, done: str, operation: Callable[..., object], **arguments: Any) -> bool:
        done += " The ads that it affects are being read again."
        return self.decide(request, done, operation, **arguments, now=timezone.now())

    def curate_each(self, request: HttpRequest, done: str, operation: Callable[..., object], chosen: QuerySet) -> None:
        self.curate(request, done, lambda now: operation(ids=ids_of(chosen, most=MOST_CHOSEN), now=now))
