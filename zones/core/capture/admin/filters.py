from typing import Any

from django.contrib import admin
from django.db.models import Count, F, Func, QuerySet, TextField
from django.http import HttpRequest

from zones.core.capture import health
from zones.core.capture.connectors import CONNECTORS
from zones.core.capture.models import Board


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"
    template = "admin/tabs.html"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """Only the states that some board is in, those that need the operator first."""
        boards = Board.objects.filter(removing=False)
        if platform := request.GET.get("platform"):
            boards = boards.filter(platform=platform.replace("\0", ""))
        counts = dict(boards.annotate(state=health.state()).values_list("state").annotate(Count("id")))
        names = sorted(health.STATES, key=lambda name: name not in health.TROUBLED)
        return [(name, f"{name} {counts.get(name, 0):,}") for name in names if name in (*counts, self.value())]

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(state_name=self.value()) if self.value() in health.STATES else queryset


class TagFilter(admin.SimpleListFilter):
    title = parameter_name = "tag"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        tags = Board.objects.annotate(tag=Func(F("tags"), function="unnest", output_field=TextField()))
        return [(tag, tag) for tag in sorted(tags.values_list("tag", flat=True).distinct())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(tags__contains=[self.value()]) if self.value() else queryset


def platform_filter(field: str) -> type[admin.SimpleListFilter]:
    class PlatformFilter(admin.SimpleListFilter):
        title = parameter_name = "platform"

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return sorted((name, connector.label) for name, connector in CONNECTORS.items())

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            return queryset.filter(**{field: self.value()}) if self.value() in CONNECTORS else queryset

    return PlatformFilter
