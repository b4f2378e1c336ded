"""Boards and datasets in the admin console."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from zones.core.capture import boards, origins
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.models import Board, Dataset
from zones.core.capture.summaries import counted


class OriginAdmin(admin.ModelAdmin):
    """Deleting hands the ads to the publisher, and a worker deletes the row once they are gone."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        counts = {"ad_count": Count("ads"), "open_count": Count("ads", filter=Q(ads__closed_at=None))}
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


class AddBoardForm(forms.ModelForm):
    url = forms.CharField(
        label="Address",
        max_length=2000,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
        help_text=f"Of a board, or of any job on it: {', '.join(each.label for each in CONNECTORS.values())}.",
    )

    class Meta:
        model = Board
        fields = ("company",)
        help_texts = {"company": "Leave it empty to take the name from the board."}

    def clean_url(self) -> str:
        try:
            connector, token = locate(self.cleaned_data["url"])
        except UnknownBoard as error:
            raise forms.ValidationError(str(error)) from error
        if known := Board.objects.filter(platform=connector.platform, token__iexact=token).first():
            raise forms.ValidationError(f"{known} {boards.STILL_REMOVING if known.removing else 'is already here'}.")
        self.instance.platform, self.instance.token = connector.platform, token
        return self.cleaned_data["url"]


@admin.register(Board)
class BoardAdmin(OriginAdmin):
    list_display = ("__str__", "company", "state", "open_ads", "all_ads", "completed_at", "due_at", "problem")
    list_filter = ("platform", "paused", ("problem", admin.EmptyFieldListFilter))
    list_select_related = ("company",)
    search_fields = ("token", "company__name")
    ordering = ("platform", "token")
    autocomplete_fields = ("company",)
    actions = ("capture_now", "pause", "resume")

    def get_form(self, request: HttpRequest, obj: Board | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": AddBoardForm}))

    def get_fields(self, request: HttpRequest, obj: Board | None = None) -> Any:
        return ("company", "paused", *self.get_readonly_fields(request, obj)) if obj else ("url", "company")

    def get_readonly_fields(self, request: HttpRequest, obj: Board | None = None) -> tuple[str, ...]:
        return ("page", "state", "problem", "open_ads", "all_ads", "tried_at", "completed_at", "due_at") if obj else ()

    def save_model(self, request: HttpRequest, obj: Board, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data if change else None)  # a worker may be writing the other fields

    @admin.display(description="public page")
    def page(self, board: Board) -> str:
        return format_html('<a href="{0}" rel="noreferrer">{0}</a>', CONNECTORS[board.platform].board_url(board.token))

    @admin.display
    def state(self, board: Board) -> str:
        if board.paused:
            return "Paused"
        return "Failing" if board.failures else "Healthy" if board.completed_at else "Waiting"

    @admin.action(description="Capture selected boards now", permissions=["change"])
    def capture_now(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        due = queryset.filter(paused=False).update(due_at=timezone.now())
        self.message_user(request, f"{counted(due, 'board')} will be captured within a minute.")
        if paused := queryset.filter(paused=True).count():
            self.message_user(request, f"Left out: {counted(paused, 'paused board')}.", messages.WARNING)

    @admin.action(description="Pause selected boards", permissions=["change"])
    def pause(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Paused {counted(queryset.update(paused=True), 'board')}.")

    @admin.action(description="Resume selected boards", permissions=["change"])
    def resume(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Resumed {counted(queryset.update(paused=False), 'board')}.")


@admin.register(Dataset)
class DatasetAdmin(OriginAdmin):
    list_display = fields = readonly_fields = ("name", "open_ads", "all_ads", "imported_at")
    search_fields = ("name",)
    ordering = ("name",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Dataset | None = None) -> bool:
        return False
