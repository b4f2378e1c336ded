"""Employer searches and the review queue in the admin console."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from seam.tables import UnreadableFile
from zones.core.capture.boards import OptedOut
from zones.core.capture.summaries import counted
from zones.core.console.lists import ConsoleAdmin, badge, link, page, time_column, with_note
from zones.core.discovery import operations
from zones.core.discovery.models import BoardReview, Lead
from zones.core.discovery.targets import BadTarget, Target, in_file, typed

MAX_UPLOAD = 20 << 20
REFUSALS_SHOWN = 10
_TONES: dict[str, str] = {Lead.State.FOUND: "good", Lead.State.REVIEW: "warning", Lead.State.FAILED: "bad"}


class SearchForm(forms.Form):
    employers = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 8, "cols": 70, "autofocus": True}),
        help_text="One a line: a name, a domain, or the address of a careers page or a board.",
    )
    file = forms.FileField(
        required=False, help_text="CSV, a spreadsheet or JSON, with a column such as company, domain or url."
    )

    def clean_employers(self) -> list[Target]:
        try:
            return [typed(line) for line in self.cleaned_data["employers"].splitlines() if line.strip()]
        except BadTarget as error:
            raise forms.ValidationError(str(error)) from error

    def clean_file(self) -> Any:
        if not (upload := self.cleaned_data["file"]):
            return [], []
        if upload.size > MAX_UPLOAD:
            raise forms.ValidationError(f"The file is over the limit of {MAX_UPLOAD >> 20} MB.")
        try:
            return in_file(upload.file, upload.name)
        except UnreadableFile as error:
            raise forms.ValidationError(f"The file cannot be read: {error}.") from error

    def clean(self) -> None:
        if not self.errors and not self.cleaned_data["employers"] and not any(self.cleaned_data["file"]):
            raise forms.ValidationError("Type an employer, or choose a file that lists some.")


@admin.register(Lead)
class LeadAdmin(ConsoleAdmin):
    about = "Employers whose boards are looked for by name or domain, at your request or a visitor's."
    empty = "None has been looked for."
    add_label = "Find employers"
    searched, due = time_column("swept_at", "last searched"), time_column("due_at", "next search")
    list_display = ("employer", "outcome", "asked", "searched", "due")
    list_filter = ("state", "public")
    search_fields = ("name", "address")
    ordering = ("-id",)
    fields = ("name", "address", "outcome", "asked", "searched", "due")
    actions = ("search_again",)

    def has_change_permission(self, request: HttpRequest, obj: Lead | None = None) -> bool:
        return False

    def page_actions(self, obj: Lead) -> Iterable[str]:
        return self.actions

    def employer(self, lead: Lead) -> str:
        return str(lead)

    @admin.display(ordering="state")
    def outcome(self, lead: Lead) -> str:
        return with_note(badge(lead.get_state_display(), _TONES.get(lead.state, "")), lead.note)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = SearchForm(request.POST, request.FILES) if request.method == "POST" else SearchForm()
        if not form.is_valid():
            return page(request, "discovery/add", title="Find employers' boards", form=form)
        listed, refused = form.cleaned_data["file"]
        queued = operations.queue([*form.cleaned_data["employers"], *listed], now=timezone.now())
        self.message_user(request, f"Queued {counted(queued, 'employer')}. The search starts within a minute.")
        if refused:
            shown = " ".join(f"{str(row).rstrip('.')}." for row in refused[:REFUSALS_SHOWN])
            self.message_user(request, f"Left out {counted(len(refused), 'row')}. {shown}", messages.WARNING)
        return redirect("admin:core_lead_changelist")

    @admin.action(description="Search again")
    def search_again(self, request: HttpRequest, queryset: QuerySet[Lead]) -> None:
        due = queryset.update(public=False, state=Lead.State.QUEUED, failures=0, due_at=timezone.now())
        self.message_user(request, f"Queued {counted(due, 'employer')}.")


class ReviewForm(forms.ModelForm):
    decision = forms.ChoiceField(choices=[("approve", "Approve"), ("decline", "Decline")], widget=forms.RadioSelect)
    name = forms.CharField(
        label="Employer", max_length=200, required=False, help_text="Leave it empty to take the name from the board."
    )
    address = forms.CharField(
        label="Search from",
        required=False,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text="The employer's domain, careers page or board, if you know it.",
    )

    def clean_address(self) -> str:
        try:
            if (stated := self.cleaned_data["address"]) and not (stated := typed(stated).address):
                raise BadTarget("That is not a web address.")
        except BadTarget as error:
            raise forms.ValidationError(str(error)) from error
        return stated


@admin.register(BoardReview)
class BoardReviewAdmin(ConsoleAdmin):
    about = (
        "What only you can decide. Approving adds the board, or searches the address; what you decline does not return."
    )
    empty = "Nothing waits for you."
    added = time_column("created_at", "added")
    form = ReviewForm
    list_display = readonly_fields = ("lead", "reason", "page", "stated_name", "example", "asked", "added")
    list_filter = ("reason",)
    search_fields = ("lead__name", "url", "stated_name")
    ordering = ("-lead__asked", "id")
    actions = ("approve", "decline")

    def get_queryset(self, request: HttpRequest) -> QuerySet[BoardReview]:
        return super().get_queryset(request).filter(decided_at=None).select_related("lead")

    def get_fields(self, request: HttpRequest, obj: BoardReview | None = None) -> Any:
        return (*self.readonly_fields, "decision", "name", *(() if obj and obj.was_read else ("address",)))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        return super().render_change_form(request, context | {"show_delete": False}, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: BoardReview, form: Any, change: bool) -> None:
        if form.cleaned_data["decision"] == "decline":
            self.decline(request, [obj])
        else:
            self.approve(request, [obj], name=form.cleaned_data["name"], address=form.cleaned_data["address"])

    def response_change(self, request: HttpRequest, obj: BoardReview) -> HttpResponse:
        return redirect("admin:core_boardreview_changelist")

    @admin.display(description="address")
    def page(self, review: BoardReview) -> str:
        return link(review.url, review.url) if review.url else "-"

    @admin.display(description="times asked for", ordering="lead__asked")
    def asked(self, review: BoardReview) -> int:
        return review.lead.asked

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, queryset: Any, **stated: str) -> None:
        approved = 0
        for review in queryset:
            try:
                operations.approve(review, now=timezone.now(), **stated)
                approved += 1
            except OptedOut as error:
                self.message_user(request, str(error), messages.WARNING)
        self.message_user(request, f"Approved {approved:,}.")

    @admin.action(description="Decline", permissions=["change"])
    def decline(self, request: HttpRequest, queryset: Any) -> None:
        for review in queryset:
            operations.decline(review, now=timezone.now())
        self.message_user(request, f"Declined {len(queryset):,}.")
