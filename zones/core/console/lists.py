"""What the console's lists and pages share."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cached_property
from math import ceil
from operator import attrgetter
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import ActionLocation
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.utils import unquote
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.core.validators import ProhibitNullCharactersValidator
from django.db.models import Func, IntegerField, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst

from seam.messages.base import Invalid
from zones.core.console.times import relative

NOTHING = "-"  # in place of None, which a row's own page would spell out
MOST_PAGED = 10_000  # rows; further in, a search finds what paging would take seconds to reach


class ShallowPaginator(Paginator):
    object_list: QuerySet

    @cached_property
    def num_pages(self) -> int:
        return max(1, ceil(min(self.count, MOST_PAGED) / self.per_page))

    @property
    def is_cut_short(self) -> bool:
        return self.count > MOST_PAGED

    def page(self, number: int | str) -> Page:
        """Found by their keys, so that the joins and counts of a row are not worked out for each that is skipped."""
        number = self.validate_number(number)
        keys = self.object_list.values_list("pk", flat=True)[(number - 1) * self.per_page : number * self.per_page]
        return Page(self.object_list.filter(pk__in=list(keys)), number, self)


class ConsoleAdmin(admin.ModelAdmin):
    about = ""  # what the list is, under its title
    empty = "There are none."
    add_label = ""
    paginator = ShallowPaginator
    list_per_page = 50
    list_max_show_all = 0
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def page_actions(self, obj: Any) -> Iterable[str]:
        """The actions that a row's own page offers."""
        return ()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(
            request, {"title": capfirst(self.opts.verbose_name_plural), **(extra_context or {})}
        )

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        action = request.POST.get("action")
        if action and (obj := self.get_object(request, unquote(object_id))) and action in self.page_actions(obj):
            row = self.get_queryset(request).filter(pk=obj.pk)
            getattr(self, action)(request, row)
            return redirect(request.get_full_path() if row.exists() else list_address(str(self.opts.model_name)))
        return super().change_view(request, object_id, form_url, extra_context)

    def response_action(
        self, request: HttpRequest, queryset: QuerySet, action_location: ActionLocation = ActionLocation.CHANGE_LIST
    ) -> HttpResponse | None:
        """Django puts the ticked ids into a query unchecked."""
        try:
            for chosen in request.POST.getlist(ACTION_CHECKBOX_NAME):
                ProhibitNullCharactersValidator()(self.opts.pk.to_python(chosen))
        except ValidationError:
            raise Invalid("What was ticked is not the id of a row.") from None
        return super().response_action(request, queryset, action_location)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        obj = context["original"]
        context |= {
            "title": str(obj) if obj else self.add_label or context["title"],
            "subtitle": None,
            "show_save_and_add_another": False,
            "show_save_and_continue": False,
            "buttons": [(name, getattr(self, name).short_description) for name in self.page_actions(obj)]
            if obj
            else [],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_action_choices(
        self,
        request: HttpRequest,
        default_choices: Any = None,
        action_location: ActionLocation = ActionLocation.CHANGE_LIST,
    ) -> list[tuple[str, str]]:
        """They are shown as buttons, so none is blank, and the one that destroys comes last."""
        choices = super().get_action_choices(request, [], action_location)
        last = [(name, "Delete…") for name, _ in choices if name == "delete_selected"]
        return [choice for choice in choices if choice[0] != "delete_selected"] + last

    def decide(self, request: HttpRequest, done: str, operation: Callable[..., object], **arguments: Any) -> bool:
        """Tells the operator how it went."""
        try:
            operation(**arguments)
        except Invalid as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return False
        self.message_user(request, done, messages.SUCCESS)
        return True


class ReadOnlyAdmin(ConsoleAdmin):
    """Rows change through its actions alone."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return render(request, f"admin/{template}.html", admin.site.each_context(request) | context)


def ids_of(chosen: QuerySet, *, most: int) -> list[Any]:
    ids = list(chosen.values_list("pk", flat=True)[: most + 1])
    if len(ids) > most:
        raise Invalid(f"Choose at most {most} at a time.")
    return ids


def count_of(rows: QuerySet) -> Subquery:
    """A count for the shown rows only; `Count` would group the whole table first."""
    return Subquery(rows.values(count=Func("pk", function="count", output_field=IntegerField())))


def list_address(model: str, **query: Any) -> str:
    return reverse(f"admin:core_{model}_changelist", query=query)


def link(address: str, text: object) -> str:
    return format_html('<a href="{}" rel="noreferrer">{}</a>', address, text)


def badge(text: str, tone: str = "") -> str:
    """`tone` is "good", "warning" or "bad"."""
    return format_html('<span class="state {}">{}</span>', tone, text)


def with_note(text: object, note: object) -> str:
    return format_html('{}<div class="note">{}</div>', text, note) if note else format_html("{}", text)


def progress(done: int, total: int, noun: str) -> str:
    words = f"{done:,} of {total:,} {noun}"
    return format_html('<progress value="{}" max="{}" aria-label="Progress"></progress> {}', done, total, words)


def moment(at: datetime | None) -> str:
    if at is None:
        return NOTHING
    return format_html('<time title="{}">{}</time>', f"{at:%Y-%m-%d %H:%M} UTC", relative(at, timezone.now()))


def time_column(field: str, label: str) -> Any:
    return admin.display(description=label, ordering=field)(lambda _, row: moment(attrgetter(field)(row)))
