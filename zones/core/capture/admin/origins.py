"""Datasets, and what their pages share with boards'."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from zones.core.capture import origins
from zones.core.capture.models import Ad, Dataset
from zones.core.capture.summaries import counted
from zones.core.roles.admin import count_of


class OriginAdmin(admin.ModelAdmin):
    """Deleting hands the ads to the publisher, and a worker deletes the row once they are gone."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        ads = Ad.objects.filter(**{str(self.opts.model_name): OuterRef("pk")})
        counts = {"ad_count": count_of(ads), "open_count": count_of(ads.filter(closed_at=None))}
        return super().get_queryset(request).filter(removing=False).annotate(**counts)

    @admin.display(description="ads", ordering="ad_count")
    def all_ads(self, origin: Any) -> str:
        address = f"{reverse('admin:core_ad_changelist')}?{origin._meta.model_name}__id__exact={origin.pk}"
        return format_html('<a href="{}">{}</a>', address, f"{origin.ad_count:,}")

    @admin.display(description="open", ordering="open_count")
    def open_ads(self, origin: Any) -> str:
        return f"{origin.open_count:,}"

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, dict[str, int], set[str], list[str]]:
        lines = [f"{origin}, with its {counted(origin.ad_count, 'ad')}" for origin in objs]
        counts = {str(self.opts.verbose_name_plural): len(lines), "ads": sum(origin.ad_count for origin in objs)}
        return lines, counts, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        origins.start_removal(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for origin in queryset:
            origins.start_removal(origin)


@admin.register(Dataset)
class DatasetAdmin(OriginAdmin):
    list_display = fields = readonly_fields = ("name", "open_ads", "all_ads", "imported_at")
    search_fields = ("name",)
    ordering = ("name",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Dataset | None = None) -> bool:
        return False
