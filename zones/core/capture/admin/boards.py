from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from seam.names import MAX_NAME, name_key
from zones.core.capture import boards, health
from zones.core.capture.admin import pages
from zones.core.capture.admin.filters import StateFilter, TagFilter, platform_filter
from zones.core.capture.admin.origins import OriginAdmin
from zones.core.capture.admin.runs import verdict
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.models import Board, Run
from zones.core.capture.summaries import counted
from zones.core.console.lists import NOTHING, badge, link, moment, time_column, with_note
from zones.core.console.times import relative
from zones.core.roles.companies import company_named
from zones.core.roles.models import Company
from zones.core.templatetags.console import with_code

SHOWN_RUNS = 10


class BoardForm(forms.ModelForm):
    employer = forms.CharField(
        label="Company",
        max_length=MAX_NAME,
        required=False,
        help_text="Leave it empty to take the name from the board.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["employer"] = str(self.instance.company or "")

    def clean_employer(self) -> str:
        name = self.cleaned_data["employer"]
        if "employer" in self.changed_data:
            if name and not name_key(name):
                raise forms.ValidationError(f"“{name}” names no employer.")
            if company := Company.objects.filter(aliases__key=name_key(name), opted_out=True).first():
                raise forms.ValidationError(f"{company} has opted out.")
        return name


class AddBoardForm(BoardForm):
    url = forms.CharField(
        label="Address",
        max_length=2000,
        widget=forms.TextInput({"class": "vLargeTextField", "autofocus": True}),
        help_text=f"Of a board, or of any job on it: {', '.join(each.label for each in CONNECTORS.values())}.",
    )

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
    about = "Employers' listings on their hiring systems. Those that need you come first."
    empty = "No boards yet. Start with the well-known employers, or add one by its address."
    add_label = "Add a board"
    list_display = ("name", "health", "open_ads", "last_sweep", "shares")
    list_filter = (StateFilter, platform_filter("platform"), TagFilter)
    list_select_related = ("company",)
    search_fields = ("token", "company__name", "problem")
    search_help_text = "A company, an address or a problem"
    form = BoardForm
    actions = ("capture_now", "delta_now", "cancel", "pause", "resume", "close_unseen", "opt_out")
    change_list_template = "admin/capture/board_list.html"
    last_sweep = time_column("completed_at", "last complete")

    def get_ordering(self, request: HttpRequest) -> Any:
        return health.rank().asc(), "company__name"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        state = request.GET.get("state", "")
        advice = health.advice(state) if state in health.STATES else ""
        return super().changelist_view(request, {"advice": advice, "stale": state == health.STALE})

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        if "/" in search_term and (named := boards.boards_named(search_term.strip().replace("\0", ""))).exists():
            return queryset.filter(pk__in=named), False
        return super().get_search_results(request, queryset, search_term)

    def page_actions(self, obj: Any) -> Iterable[str]:
        closing = ("close_unseen",) if obj.state_name in (health.STALE, "Paused") else ()
        offered = {"Opted out": (), "Paused": ("resume",), "Running": ("cancel", "pause")}
        return *offered.get(obj.state_name, ("capture_now", "pause")), *closing

    def get_urls(self) -> list[URLPattern]:
        return [*pages.urls(self.admin_site), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Board]:
        return super().get_queryset(request).annotate(state_name=health.state()).defer("doubted")

    def get_form(self, request: HttpRequest, obj: Board | None = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, **kwargs | ({} if obj else {"form": AddBoardForm}))

    def get_fields(self, request: HttpRequest, obj: Board | None = None) -> Any:
        return (*self.get_readonly_fields(request, obj), "employer", "tags") if obj else ("url", "employer", "tags")

    def get_readonly_fields(self, request: HttpRequest, obj: Board | None = None) -> tuple[str, ...]:
        shown = ("diagnosis", "page", "open_ads", "shares", "last_sweep", "next_run", "observed", "latest_runs")
        return shown if obj else ()

    def save_model(self, request: HttpRequest, obj: Board, form: Any, change: bool) -> None:
        changed = ["tags"]  # a worker writes the others
        if "employer" in form.changed_data:
            # Its ads take a new company's name only if the list is read again.
            obj.company, obj.validator = company_named(form.cleaned_data["employer"]), ""
            changed += ["company", "validator"]
        obj.save(update_fields=changed if change else None)

    @admin.display(description="board", ordering="company__name")
    def name(self, board: Board) -> str:
        return with_note(board.company, board) if board.company else str(board)

    @admin.display(description="public page")
    def page(self, board: Board) -> str:
        address = CONNECTORS[board.platform].board_url(board.token) if board.platform in CONNECTORS else None
        return link(address, address) if address else NOTHING

    def health(self, board: Any) -> str:
        return with_note(badge(board.state_name, health.STATES[board.state_name].tone), board.problem)

    @admin.display(description="health")
    def diagnosis(self, board: Any) -> str:
        advice = health.advice(board.state_name, board.problem)
        return (
            format_html('{}<p class="advice">{}</p>', self.health(board), with_code(advice))
            if advice
            else self.health(board)
        )

    @admin.display(description="place / pay / date stated")
    def shares(self, board: Board) -> str:
        return "{place}% / {pay}% / {date}%".format(**board.stated) if board.stated else NOTHING

    def next_run(self, board: Any) -> str:
        if board.state_name in ("Opted out", "Paused"):
            return NOTHING
        now, due = timezone.now(), {"full sweep": board.due_at, "delta pass": board.delta_due_at}
        return ", ".join(
            f"{kind} {relative(at, now) if at > now else 'due'}" for kind, at in due.items() if at
        ).capitalize()

    @admin.display(description="fully observed")
    def observed(self, board: Board) -> str:
        return "; ".join(map(str, board.observations.order_by("start"))) or NOTHING

    def latest_runs(self, board: Board) -> str:
        rows = (
            (
                link(reverse("admin:core_run_change", args=[run.pk]), run.get_lane_display()),
                moment(run.started_at),
                verdict(run),
            )
            for run in board.runs.order_by("-id")[:SHOWN_RUNS]
        )
        return format_html_join("", '<div class="item">{}, {} {}</div>', rows) or NOTHING

    @admin.action(description="Sweep now", permissions=["change"])
    def capture_now(self, request: HttpRequest, queryset: QuerySet[Board], lane: str = Run.Lane.SWEEP) -> None:
        chosen = queryset.count()
        due = boards.start_runs(queryset, lane, now=timezone.now())
        self.message_user(request, f"{counted(due, 'board')} will be captured in a moment.")
        if chosen > due:
            self.message_user(request, f"Left out, as paused or opted out: {chosen - due:,}.", messages.WARNING)

    @admin.action(description="Fetch new ads", permissions=["change"])
    def delta_now(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.capture_now(request, queryset, Run.Lane.DELTA)

    @admin.action(description="Cancel runs", permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Cancelled {counted(boards.cancel_runs(queryset, now=timezone.now()), 'run')}.")

    @admin.action(description="Pause", permissions=["change"])
    def pause(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Paused {counted(boards.pause(queryset), 'board')}.")

    @admin.action(description="Resume", permissions=["change"])
    def resume(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        self.message_user(request, f"Resumed {counted(queryset.update(paused=False), 'board')}.")

    @admin.action(description="Close stale ads", permissions=["change"])
    def close_unseen(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        closed = boards.close_unseen_ads(queryset, now=timezone.now())
        rule = f"that a failing or paused board has not shown for {health.STALE_AFTER.days} days"
        self.message_user(request, f"Closed {counted(closed, 'ad')} {rule}. Any that is listed again will reopen.")

    @admin.action(description="Opt employer out", permissions=["change"])
    def opt_out(self, request: HttpRequest, queryset: QuerySet[Board]) -> None:
        closed = boards.opt_out(boards.employers_of(queryset), now=timezone.now())
        self.message_user(request, f"Opted out. {counted(closed, 'ad')} closed. Undo it under Companies.")
