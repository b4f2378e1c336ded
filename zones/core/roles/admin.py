from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, Exists, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from seam.messages.base import Invalid
from seam.names import MAX_NAME, name_key
from zones.core.capture import boards
from zones.core.capture.models import Ad, Board
from zones.core.capture.summaries import counted
from zones.core.db import CORE
from zones.core.roles import operations
from zones.core.roles.companies import company_named
from zones.core.roles.finding import MOST_FOUND, LargeTablePaginator, ad_search, find_companies, find_roles
from zones.core.roles.models import Company, CompanyAlias, Pin, Role
from zones.core.roles.publisher import publish

MOST_CHOSEN = 200  # a slip with "select all" must not make the corpus one role


class CorpusAdmin(admin.ModelAdmin):
    """A large table that only capture and the publisher add to or delete from."""

    paginator = LargeTablePaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    list_per_page = 50
    search_fields = ("id",)  # shows the box; each list has a search of its own

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def decide(self, request: HttpRequest, chosen: QuerySet, operation: Callable[[list[Any]], None], done: str) -> None:
        ids = list(chosen.values_list("pk", flat=True)[: MOST_CHOSEN + 1])
        try:
            if len(ids) > MOST_CHOSEN:
                raise Invalid(f"Choose at most {MOST_CHOSEN} at a time.")
            operation(ids)
        except Invalid as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
        else:
            publish(now=timezone.now())
            self.message_user(request, done, messages.SUCCESS)


def _list_link(model: str, field: str, value: object, text: object) -> str:
    return format_html('<a href="{}?{}={}">{}</a>', reverse(f"admin:core_{model}_changelist"), field, value, text)


def count_of(rows: QuerySet) -> Subquery:
    """A count for the shown rows only; `Count` would group the whole table first."""
    return Subquery(rows.values(count=Func("pk", function="count", output_field=IntegerField())))


class CompanyForm(forms.ModelForm):
    name = forms.CharField(max_length=MAX_NAME, help_text="As shown everywhere. Ads never overwrite a name set here.")
    other_names = forms.CharField(
        required=False,
        widget=forms.Textarea(attrs={"rows": 5}),
        help_text="One a line. Ads under these names belong to this company; a company with such a name joins it.",
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = CompanyAlias.objects.filter(company=self.instance.pk).exclude(key=name_key(self.instance.slug))
        self.aliases = list(others.order_by("key"))
        self.initial["other_names"] = "\n".join(alias.name for alias in self.aliases)

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if not self.instance.pk and not name_key(name):
            raise forms.ValidationError(f"“{name}” names no employer.")
        return name

    def clean_other_names(self) -> dict[str, str]:
        names = {name_key(line): line.strip() for line in self.cleaned_data["other_names"].splitlines() if line.strip()}
        if "" in names:
            raise forms.ValidationError(f"“{names['']}” names no employer.")
        return names


@admin.register(Company)
class CompanyAdmin(CorpusAdmin):
    form = CompanyForm
    readonly_fields = ("slug", "role_list", "board_list", "status")
    list_display = ("name", "slug", "known_as", "role_list", "board_list", "status")
    list_filter = ("opted_out",)
    ordering = ("slug",)
    search_help_text = "The start of any of a company's names, in any spelling."
    actions = ("merge", "pause", "opt_out", "opt_in")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_add_permission(self, request)

    def get_fields(self, request: HttpRequest, obj: Company | None = None) -> Any:
        return ("name", "other_names", *(self.readonly_fields if obj else ()))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Company]:
        roles = count_of(Role.objects.filter(company=OuterRef("pk")))
        counts = {"role_count": roles, "board_count": count_of(Board.objects.filter(company=OuterRef("pk")))}
        return super().get_queryset(request).annotate(**counts).prefetch_related("aliases")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return (queryset.filter(id__in=find_companies(search_term)) if search_term else queryset), False

    @admin.display(description="Also known as")
    def known_as(self, company: Company) -> str:
        return ", ".join(alias.name for alias in company.aliases.all() if alias.key != name_key(company.slug))

    @admin.display(description="Roles")
    def role_list(self, company: Any) -> str:
        return _list_link("role", "company__id__exact", company.id, company.role_count)

    @admin.display(description="Boards")
    def board_list(self, company: Any) -> str:
        return _list_link("board", "company__id__exact", company.id, company.board_count)

    def status(self, company: Company) -> str:
        return "Opted out" if company.opted_out else "Listed"

    def save_model(self, request: HttpRequest, obj: Company, form: Any, change: bool) -> None:
        names = form.cleaned_data["other_names"]
        if not change and (made := company_named(obj.name)):
            obj.pk, obj.slug = made.pk, made.slug
        if "name" in form.changed_data:
            operations.rename_company(obj, obj.name)
        for alias in form.aliases:
            if names.pop(alias.key, None) is None:
                operations.remove_alias(alias)
        for name in names.values():
            operations.add_alias(obj, name)
        transaction.on_commit(lambda: publish(now=timezone.now()), using=CORE)

    @admin.action(description="Merge into the one with the most roles", permissions=["change"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        def merge_all(ids: list[int]) -> None:
            keep, *others = Company.objects.filter(id__in=ids).alias(size=Count("roles")).order_by("-size", "id")
            if not others:
                raise Invalid("Choose at least two companies to merge.")
            operations.merge_companies(keep=keep, others=others)

        self.decide(request, queryset, merge_all, "The companies are one, with all of their names.")

    @admin.action(description="Pause their boards", permissions=["change"])
    def pause(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        paused = boards.pause(Board.objects.filter(company__in=queryset.values("pk")))
        self.message_user(request, f"Paused {counted(paused, 'board')}.")

    @admin.action(description="Opt out: close their boards' ads, and capture no more", permissions=["change"])
    def opt_out(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        self.message_user(request, f"Opted out. {counted(boards.opt_out(queryset, now=timezone.now()), 'ad')} closed.")

    @admin.action(description="Undo their opt-out", permissions=["change"])
    def opt_in(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        boards.opt_in(queryset, now=timezone.now())
        self.message_user(request, "Their ads come back with the next sweep, which is due.")


class DecidedAdmin(CorpusAdmin):
    """Nothing here is edited by hand, though the actions need the permission to change."""

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)


@admin.register(Role)
class RoleAdmin(DecidedAdmin):
    list_display = ("title", "company", "places", "posted", "is_open", "ad_list", "pinned")
    fields = ("id", "title", "company", "places", "posted", "is_open", "ad_list", "pinned", "public_page")
    list_select_related = ("company",)
    ordering = ("id",)
    search_help_text = f"Words of a title, a company, a role's id or an ad's address. Finds up to {MOST_FOUND:,} roles."
    actions = ("merge", "unpin")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Role]:
        pinned = Exists(Pin.objects.filter(ad__role=OuterRef("pk")))
        return super().get_queryset(request).filter(merged_into=None).annotate(is_pinned=pinned)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return (queryset.filter(id__in=find_roles(search_term)) if search_term else queryset), False

    def places(self, role: Role) -> str:
        names = [place.city or place.region or place.country for place in role.card.places]
        return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")

    def posted(self, role: Role) -> str:
        return role.card.posted.isoformat()

    @admin.display(description="Open", boolean=True)
    def is_open(self, role: Role) -> bool:
        return role.card.closed is None

    @admin.display(description="Ads")
    def ad_list(self, role: Role) -> str:
        return _list_link("ad", "role__id__exact", role.id, role.card.ad_count)

    def pinned(self, role: Any) -> str:
        return "Yes" if role.is_pinned else "No"

    def public_page(self, role: Role) -> str:
        return format_html('<a href="/roles/{}">Open</a>', role.id)

    @admin.action(description="Merge into one role, and pin it", permissions=["change"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Role]) -> None:
        self.decide(request, queryset, operations.merge_roles, "The roles are one. Their old ids lead to it.")

    @admin.action(description="Unpin, and let the merge rule decide", permissions=["change"])
    def unpin(self, request: HttpRequest, queryset: QuerySet[Role]) -> None:
        self.decide(request, queryset, operations.unpin_roles, "The merge rule has decided these roles again.")


@admin.register(Ad)
class AdAdmin(DecidedAdmin):
    list_display = ("title", "employer", "location", "origin", "first_seen", "state", "role_page")
    fields = (*list_display, "address", "last_seen", "revised_at", "expires_at", "text")
    list_select_related = ("board", "dataset")
    ordering = ("-id",)
    search_help_text = "Words of a title, a company, an ad's id or address, or a role's id."
    actions = ("split",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ad]:
        return super().get_queryset(request).defer("packed_reading", "board__neighbours", "dataset__neighbours")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return (queryset.filter(ad_search(search_term.strip())) if search_term else queryset), False

    def employer(self, ad: Ad) -> str | None:
        return ad.raw.company

    def location(self, ad: Ad) -> str | None:
        return ad.raw.location

    def origin(self, ad: Ad) -> str:
        return str(ad.board or ad.dataset)

    def state(self, ad: Ad) -> str:
        return (ad.get_closure_display() or "Closed") if ad.closed_at else "Open"

    @admin.display(description="Role")
    def role_page(self, ad: Ad) -> str:
        if ad.role_id is None:
            return "Waiting to be published"
        return format_html('<a href="{}">{}</a>', reverse("admin:core_role_change", args=[ad.role_id]), ad.role_id)

    def address(self, ad: Ad) -> str | None:
        return ad.raw.url and format_html('<a href="{0}" rel="noreferrer">{0}</a>', ad.raw.url)

    def text(self, ad: Ad) -> str:
        return format_html_join("", "<p>{}</p>", ((line,) for line in ad.reading.document.text.splitlines()))

    @admin.action(description="Split off into a role of their own, and pin both", permissions=["change"])
    def split(self, request: HttpRequest, queryset: QuerySet[Ad]) -> None:
        self.decide(request, queryset, operations.split_off, "The ads are a role of their own.")
