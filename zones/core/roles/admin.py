import re
from collections.abc import Callable, Iterable
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.utils import quote
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from seam.messages.base import Invalid
from seam.names import MAX_NAME, name_key
from zones.core.capture import boards
from zones.core.capture.models import Ad, Board
from zones.core.capture.summaries import counted
from zones.core.console.lists import (
    NOTHING,
    ConsoleAdmin,
    ReadOnlyAdmin,
    ShallowPaginator,
    badge,
    count_of,
    ids_of,
    link,
    list_address,
    time_column,
    with_note,
)
from zones.core.db import CORE
from zones.core.roles import operations
from zones.core.roles.companies import company_named
from zones.core.roles.finding import LargeTablePaginator, ad_search, find_companies, find_roles
from zones.core.roles.models import Company, CompanyAlias, Pin, Role
from zones.core.roles.publisher import publish

MOST_CHOSEN = 200  # a slip with "select all" must not make the corpus one role
SHOWN_ADS = 20


class _Paginator(ShallowPaginator, LargeTablePaginator):
    pass


class CorpusAdmin(ConsoleAdmin):
    """A large table, which the publisher writes."""

    paginator = _Paginator
    sortable_by = ()
    search_fields = ("id",)  # shows the box; each list has a search of its own

    def regroup(
        self, request: HttpRequest, chosen: QuerySet, operation: Callable[[list[Any]], None], done: str
    ) -> None:
        if self.decide(request, done, lambda: operation(ids_of(chosen, most=MOST_CHOSEN))):
            publish(now=timezone.now())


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
    about = (
        "Merge two names of one employer, or opt an employer out: its boards' ads close, and none is captured again."
    )
    add_label = "Add a company"
    form = CompanyForm
    readonly_fields = ("role_list", "board_list", "status")
    list_display = ("name", "known_as", "role_list", "board_list", "status")
    list_filter = ("opted_out",)
    ordering = ("slug",)
    search_help_text = "The start of any of a company's names"
    actions = ("merge", "pause", "opt_out", "opt_in")

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Only a mistyped one: an opt-out must be remembered."""
        return obj is not None and not (obj.role_count or obj.board_count or obj.opted_out)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[Any, dict[str, int], set[str], list[str]]:
        return [str(company) for company in objs], {"companies": len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: Company) -> None:
        operations.delete_unused_company(obj)

    def page_actions(self, obj: Company) -> Iterable[str]:
        return ("opt_in",) if obj.opted_out else ("opt_out",)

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
        return link(list_address("role", company__id__exact=company.id), f"{company.role_count:,}")

    @admin.display(description="Boards")
    def board_list(self, company: Any) -> str:
        return link(list_address("board", company__id__exact=company.id), f"{company.board_count:,}")

    def status(self, company: Company) -> str:
        return badge("Opted out", "warning") if company.opted_out else badge("Listed", "good")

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

    @admin.action(description="Merge into the largest", permissions=["change"])
    def merge(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        def merge_all(ids: list[int]) -> None:
            keep, *others = Company.objects.filter(id__in=ids).alias(size=Count("roles")).order_by("-size", "id")
            if not others:
                raise Invalid("Choose at least two companies to merge.")
            operations.merge_companies(keep=keep, others=others)

        self.regroup(request, queryset, merge_all, "The companies are one, with all of their names.")

    @admin.action(description="Pause their boards", permissions=["change"])
    def pause(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        paused = boards.pause(Board.objects.filter(company__in=queryset.values("pk")))
        self.message_user(request, f"Paused {counted(paused, 'board')}.")

    @admin.action(description="Opt out", permissions=["change"])
    def opt_out(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        self.message_user(request, f"Opted out. {counted(boards.opt_out(queryset, now=timezone.now()), 'ad')} closed.")

    @admin.action(description="Undo opt-out", permissions=["change"])
    def opt_in(self, request: HttpRequest, queryset: QuerySet[Company]) -> None:
        boards.opt_in(queryset, now=timezone.now())
        self.message_user(request, "Their ads come back with the next sweep, which is due.")


@admin.register(Role)
class RoleAdmin(CorpusAdmin, ReadOnlyAdmin):
    about = "Merge two roles that are one opening, or open one to split an ad off. What you decide is pinned."
    empty = "No roles yet. They come from boards and imported files."
    list_display = ("title", "company", "places", "posted", "state", "ad_list")
    fields = ("company", "places", "posted", "state", "skills", "its_ads", "public_page")
    list_select_related = ("company",)
    ordering = ("id",)
    search_help_text = "A title, a company, an id or an address"
    actions = ("merge", "unpin")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Role]:
        pinned = Exists(Pin.objects.filter(ad__role=OuterRef("pk")))
        return super().get_queryset(request).filter(merged_into=None).annotate(is_pinned=pinned)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        own_page = re.search(r"/roles/(\w+)", search_term)
        found = (own_page and find_roles(own_page[1])) or (find_roles(search_term) if search_term else None)
        return (queryset if found is None else queryset.filter(id__in=found)), False

    def page_actions(self, obj: Any) -> Iterable[str]:
        return ("unpin",) if obj.is_pinned else ()

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not (id := request.POST.get("split", "")).isdecimal():
            return super().change_view(request, object_id, form_url, extra_context)
        chosen = Ad.objects.filter(id=int(id[:18]), role=object_id)
        rest = list(Ad.objects.filter(role=object_id).exclude(id__in=chosen).values_list("id", flat=True)[:1])
        self.regroup(request, chosen, operations.split_off, "That ad is a role of its own, and both roles are pinned.")
        # The role's id may have gone with that ad.
        return (
            redirect("admin:core_role_change", Ad.objects.get(id=rest[0]).role_id) if rest else redirect(request.path)
        )

    def places(self, role: Role) -> str:
        names = [place.city or place.region or place.country for place in role.card.places]
        return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")

    def posted(self, role: Role) -> str:
        return role.card.posted.isoformat()

    def state(self, role: Any) -> str:
        state = badge("Closed") if role.card.closed else badge("Open", "good")
        return format_html("{} {}", state, badge("Pinned") if role.is_pinned else "")

    def skills(self, role: Role) -> str:
        links = (
            (link(reverse("admin:core_term_change", args=[quote(skill.id)]), skill.name),) for skill in role.card.skills
        )
        return format_html_join(", ", "{}", links) or NOTHING

    @admin.display(description="Ads")
    def ad_list(self, role: Role) -> str:
        return link(list_address("ad", role__id__exact=role.id), counted(role.card.ad_count, "ad"))

    @admin.display(description="Ads")
    def its_ads(self, role: Role) -> str:
        ads = list(role.ads.select_related("board", "dataset").defer("packed_reading").order_by("-id")[:SHOWN_ADS])
        button = '<button class="button quiet" name="split" value="{}">Split off</button>' * (len(ads) > 1)
        rows = (
            (
                link(reverse("admin:core_ad_change", args=[ad.id]), ad.title),
                format_html(button, ad.id),
                " · ".join(filter(None, (ad.raw.company, ad.raw.location, str(ad.board or ad.dataset), _state(ad)))),
            )
            for ad in ads
        )
        listed = format_html_join("", '<div class="item">{} {}<div class="note">{}</div></div>', rows)
        return format_html("{}List of {}", listed, self.ad_list(role))

    def public_page(self, role: Role) -> str:
        return link(f"/roles/{role.id}", f"/roles/{role.id}")

    @admin.action(description="Merge into one")
    def merge(self, request: HttpRequest, queryset: QuerySet[Role]) -> None:
        self.regroup(request, queryset, operations.merge_roles, "The roles are one. Their old ids lead to it.")

    @admin.action(description="Unpin")
    def unpin(self, request: HttpRequest, queryset: QuerySet[Role]) -> None:
        self.regroup(request, queryset, operations.unpin_roles, "The merge rule has decided these roles again.")


def _state(ad: Ad) -> str:
    return (ad.get_closure_display() or "Closed") if ad.closed_at else "Open"


@admin.register(Ad)
class AdAdmin(CorpusAdmin, ReadOnlyAdmin):
    about = "Postings as their boards and files gave them, newest first."
    empty = "No ads yet. They come from boards and imported files."
    list_display = ("title", "employer", "location", "first", "state", "role_page")
    fields = ("employer", "location", "state", "role_page", "address", "first", "last", "revised", "expires", "text")
    list_select_related = ("board", "dataset")
    ordering = ("-id",)
    search_help_text = "A title, a company, an id or an address"
    actions = ("split",)
    first, last = time_column("first_seen", "first seen"), time_column("last_seen", "last seen")
    revised, expires = time_column("revised_at", "revised"), time_column("expires_at", "expires")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Ad]:
        return super().get_queryset(request).defer("packed_reading", "board__neighbours", "dataset__neighbours")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        return (queryset.filter(ad_search(search_term.strip())) if search_term else queryset), False

    def employer(self, ad: Ad) -> str:
        return with_note(ad.raw.company or "", ad.board or ad.dataset)

    def location(self, ad: Ad) -> str:
        return ad.raw.location or NOTHING

    def state(self, ad: Ad) -> str:
        return with_note(badge("Closed"), ad.get_closure_display()) if ad.closed_at else badge("Open", "good")

    @admin.display(description="Role")
    def role_page(self, ad: Ad) -> str:
        return (
            link(reverse("admin:core_role_change", args=[ad.role_id]), ad.role_id) if ad.role_id else "Being published"
        )

    def address(self, ad: Ad) -> str:
        return link(ad.raw.url, ad.raw.url) if ad.raw.url else NOTHING

    def text(self, ad: Ad) -> str:
        return format_html_join("", "<p>{}</p>", ((line,) for line in ad.reading.document.text.splitlines()))

    @admin.action(description="Split off into a role of their own")
    def split(self, request: HttpRequest, queryset: QuerySet[Ad]) -> None:
        self.regroup(request, queryset, operations.split_off, "The ads are a role of their own.")
