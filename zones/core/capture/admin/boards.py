from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.db.models import F, Func, QuerySet, TextField
from django.http import HttpRequest
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from zones.core.capture import boards, health
from zones.core.capture.admin import pages
from zones.core.capture.admin.origins import OriginAdmin
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import counted, outcome

SHOWN_RUNS = 10


class AddBoardForm(forms.ModelForm):
    url = forms.CharField(
        label="Address",
        max_length=2000,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
        help_text=f"Of a board, or of any job on it: {', '.join(each.label for each in CONNECTORS.values())}.",
    )

    class Meta:
        model = Board
        fields = ("company", "tags")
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

    def clean_company(self) -> Any:
        if (company := self.cleaned_data["company"]) and company.opted_out:
            raise forms.ValidationError(f"{company} has opted out.")
        return company


class StateFilter(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name) for name in health.STATES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(state_name=self.value()) if self.value() in health.STATES else queryset


class TagFilter(admin.SimpleListFilter):
    title = parameter_name = "tag"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        tags = Board.objects.annotate(tag=Func(F("tags"), function="unnest", output_field=TextField()))
        return [(tag, tag) for tag in sorted(tags.values_list("tag", flat=True).distinct())]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(tags__contains=[self.value()]) if self.value() else queryset


@admin.register(Board)
class BoardAdmin(OriginAdmin):
    list_display = ("name", "health", "open_ads", "last_sweep", "shares")
    list_filter = (StateFilter, "platform", TagFilter)
    list_select_related = ("company",)
    show_facets = admin.ShowFacets.NEVER
    search_fields = ("token", "company__name")
    ordering = ("platform", "token")
    autocomplete_fields = ("company",)
    actions = ("capture_now", "delta_now", "cancel", "pause", "resume", "opt_out")
    change_list_template = "admin/capture/board_list.html"

    def get_urls(self) -> list[URLPattern]:
        return [*pages.urls(self.admin_site), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Board]:
        return super().get_queryset(request).annotate(state_name=health.state()).defer("neighbours", "doubted")

    def get_form(self, request: HttpRequest, obj: Board | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": AddBoardForm}))

    def get_fields(self, request: HttpRequest, obj: Board | None = None) -> Any:
        return (
            ("company", "tags", "paused", *self.get_readonly_fields(request, obj))
            if obj
            else ("url", "company", "tags")
        )

    def get_readonly_fields(self, request: HttpRequest, obj: Board | None = None) -> tuple[str, ...]:
        shown = (
            "page", "health", "open_ads", "all_ads", "shares",
            "completed_at", "due_at", "delta_due_at", "observed", "latest_runs",
        )  # fmt: skip
        return shown if obj else ()

    def save_model(self, request: HttpRequest, obj: Board, form: Any, change: bool) -> None:
        obj.validator = ""  # its ads take a new company's name only if the list is read again
        obj.save(update_fields=[*form.changed_data, "validator"] if change else None)  # a worker writes the others

    @admin.display(description="board", ordering="company__name")
    def name(self, board: Board) -> str:
        return format_html('{}<div class="quiet address">{}</div>', board.company or "", board)

    @admin.display(description="public page")
    def page(self, board: Board) -> str | None:
        if not (connector := CONNECTORS.get(board.platform)):
            return None
        return format_html('<a href="{0}" rel="noreferrer">{0}</a>', connector.board_url(board.token))

    @admin.display(ordering="state_name")
    def health(self, board: Any) -> str:
        return format_html('{}<div class="quiet">{}</div>', board.state_name, board.problem)

    @admin.display(description="with place / pay / date")
    def shares(self, board: Board) -> str:
        return "{place}% / {pay}% / {date}%".format(**board.stated) if board.stated else "-"

    @admin.display(description="last complete", ordering="completed_at")
    def last_sweep(self, board: Board) -> str | None:
        return naturaltime(board.completed_at) if board.completed_at else None

    @admin.display(description="fully observed")
    def observed(self, board: Board) -> str:
        return "; ".join(map(str, board.observations.order_by("start"))) or "-"

    def latest_runs(self, board: Board) -> str:
        rows = (
            (reverse("admin:core_run_change", args=[run.pk]), naturaltime(run.started_at), run.lane, outcome(run))
            for run in board.runs.order_by("-id")[:SHOWN_RUNS]
        )
        return format_html_join("", '<p><a href="{}">{}</a>, {}: {}</p>', rows)

    @admin.action(description="Start a full sweep", permissions=["change"])
    def capture_now(self, request: HttpRequest, queryset: QuerySet[Board], lane: str = Run.Lane.SWEEP) -> None:
        chosen = queryset.count()
        due = boards.start_runs(queryset, lane, now=timezone.now())
        self.message_user(request, f"{counted(due, 'board')} will be captured in a moment.")
        if chosen > due:
            self.message_user(request, f"Left out, as paused or opted out: {chosen - due:,}.", messages.WARNING)

    @admin.action(description="Start a delta pass", permissions=["change"])
    def delta_now(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.capture_now(request, queryset, Run.Lane.DELTA)

    @admin.action(description="Cancel what runs or waits", permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Cancelled {counted(boards.cancel_runs(queryset, now=timezone.now()), 'run')}.")

    @admin.action(description="Pause", permissions=["change"])
    def pause(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Paused {counted(boards.pause(queryset), 'board')}.")

    @admin.action(description="Resume", permissions=["change"])
    def resume(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Resumed {counted(queryset.update(paused=False), 'board')}.")

    @admin.action(description="Opt their employers out", permissions=["change"])
    def opt_out(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        closed = boards.opt_out(boards.employers_of(queryset), now=timezone.now())
        self.message_user(request, f"Opted out. {counted(closed, 'ad')} closed. Undo it under Companies.")
