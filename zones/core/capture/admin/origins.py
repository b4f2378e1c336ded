"""Datasets, and what their pages share with boards'."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest

from zones.core.capture import origins
from zones.core.capture.models import Ad, Dataset
from zones.core.capture.summaries import counted
from zones.core.console.lists import ConsoleAdmin, ReadOnlyAdmin, link, list_address, time_column


def _count_ads(shown: Iterable[Any]) -> None:
    """Apart from the list's own query, which would count for every row that it skips to reach a page."""
    if by_id := {origin.pk: origin for origin in shown}:
        kind = next(iter(by_id.values()))._meta.model_name
        ads = Ad.objects.filter(**{f"{kind}__in": by_id}).values_list(kind)
        counts = {id: both for id, *both in ads.annotate(all=Count("*"), open=Count(kind, filter=Q(closed_at=None)))}
        for id, origin in by_id.items():
            origin.ad_count, origin.open_count = counts.get(id, (0, 0))


class _CountedList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        _count_ads(self.result_list)


class OriginAdmin(ConsoleAdmin):
    """Deleting hands the ads to the publisher, and a worker deletes the row once they are gone."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(removing=False).defer("neighbours")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _CountedList

    @admin.display(description="open ads")
    def open_ads(self, origin: Any) -> str:
        if not hasattr(origin, "ad_count"):
            _count_ads([origin])
        address = list_address("ad", **{f"{origin._meta.model_name}__id__exact": origin.pk})
        of_all = f" of {origin.ad_count:,}" * (origin.ad_count > origin.open_count)
        return link(address, f"{origin.open_count:,}{of_all}") if origin.ad_count else "0"

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, dict[str, int], set[str], list[str]]:
        _count_ads(objs)
        lines = [f"{origin}, with its {counted(origin.ad_count, 'ad')}" for origin in objs]
        counts = {str(self.opts.verbose_name_plural): len(lines), "ads": sum(origin.ad_count for origin in objs)}
        return lines, counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        origins.start_removal(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for origin in queryset:
            origins.start_removal(origin)


@admin.register(Dataset)
class DatasetAdmin(OriginAdmin, ReadOnlyAdmin):
    about = "Ads that came from files. Deleting a dataset deletes its ads."
    empty = "No file has been imported. `jobcache import_ads FILE` does that."
    list_display = fields = ("name", "open_ads", "imported")
    search_fields = ("name",)
    ordering = ("name",)
    imported = time_column("imported_at", "last imported")

    def has_delete_permission(self, request: HttpRequest, obj: Dataset | None = None) -> bool:
        return True
