"""The list of skills."""

from collections import defaultdict
from typing import Any, get_args

from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.contrib.postgres.fields import ArrayField
from django.db.models import Case, Func, IntegerField, Q, QuerySet, TextField, Value, When
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.vocabulary import SkillKind
from seam.skills.matcher import alias_key
from zones.core.console.lists import badge, page
from zones.core.lexicon import evidence, operations
from zones.core.lexicon.admin.base import MOST_CHOSEN
from zones.core.lexicon.admin.term_page import STATE_CHANGES, TermPages
from zones.core.lexicon.forms import field_choices
from zones.core.lexicon.models import MATCHABLE, ORIGIN_NAMES, Term, TermAlias
from zones.core.lexicon.publishing import fill_tables
from zones.core.lexicon.taxonomies.concepts import tidy

ALIASES_SHOWN = 5
_TONES = {"active": "good", "disabled": "bad", "deleted": "bad"}


def _is_active() -> Q:
    heirs = Term.objects.filter(merged_into__isnull=False).values("merged_into")
    return Q(state="") & (Q(id__in=TermAlias.objects.filter(MATCHABLE).values("term")) | Q(id__in=heirs))


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(name, name.capitalize()) for name in ("active", "dormant", "pinned", "disabled", "merged", "deleted")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        match self.value():
            case None:
                return queryset.exclude(state=Term.State.DELETED)
            case "active":
                return queryset.filter(_is_active())
            case "dormant":
                return queryset.filter(state="").exclude(_is_active())
            case "pinned":
                return queryset.filter(id__in=TermAlias.objects.exclude(pinned=None).values("term"))
            case state:
                return queryset.filter(state=state)


def _filter(name: str, lookup: str, choices: Any) -> type[admin.SimpleListFilter]:
    class Filter(admin.SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
            return choices()

        def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
            return queryset.filter(**{lookup: [self.value()]}) if self.value() else queryset

    return Filter


class TermList(ChangeList):
    def get_ordering(self, request: HttpRequest, queryset: QuerySet) -> list[Any]:
        """What was typed comes first, then the commonest, where a wrong match does most harm, then what is active."""
        named = TermAlias.objects.filter(MATCHABLE, key=alias_key(self.query)).values("term")
        exact = Q(id__in=named) | Q(name__iexact=tidy(self.query))
        begun = Case(When(name__istartswith=tidy(self.query), then=0), default=1)
        common = Func(
            Value(evidence.commonest_skills(), ArrayField(TextField())),
            "id",
            function="array_position",
            output_field=IntegerField(),
        )
        return [Case(When(exact, then=0), When(_is_active(), then=1), default=2), begun, common.asc(), "id"]

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        terms = list(self.result_list)
        counts = evidence.role_counts([term.id for term in terms])
        family = Term.objects.filter(Q(id__in=[term.id for term in terms]) | Q(merged_into__in=terms))
        spellings = defaultdict(list)
        active = TermAlias.objects.filter(MATCHABLE, term__in=family).order_by("id")
        for id, heir, text in active.values_list("term", "term__merged_into", "text"):
            spellings[heir or id].append(text)
        for term in terms:
            term.roles, term.spellings = counts.get(term.id), spellings[term.id]


class TermAdmin(TermPages):
    about = "Open a skill to see where it is found, and to switch a spelling off. Dormant ones are never matched."
    add_label = "Add a skill"
    change_list_template = "admin/lexicon/term_list.html"
    list_display = ("name", "status", "open_roles", "kind", "active_aliases", "origin")
    list_filter = (
        StatusFilter,
        _filter("source", "sources__contains", ORIGIN_NAMES.items),
        _filter("kind", "kind__in", lambda: [(kind, kind.capitalize()) for kind in get_args(SkillKind)]),
        _filter("field", "fields__contains", field_choices),
    )
    sortable_by = ()
    search_fields = ("name",)
    search_help_text = "Any part of a name or an alias"
    actions = ("enable", "disable", "merge", "delete")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        fill_tables(now=timezone.now())
        return super().changelist_view(request)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return TermList

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        if not (typed := tidy(search_term)):
            return queryset, False
        aliases = TermAlias.objects.filter(key__contains=alias_key(typed) or typed)
        return queryset.filter(id__in=aliases.values("term")), False

    def status(self, term: Any) -> str:
        status = term.state or ("active" if term.spellings else "dormant")
        return badge(status.capitalize(), _TONES.get(status, ""))

    def open_roles(self, term: Any) -> str | None:
        return None if term.roles is None else f"{term.roles:,}"

    def active_aliases(self, term: Any) -> str:
        more = len(term.spellings) - ALIASES_SHOWN
        return ", ".join(term.spellings[:ALIASES_SHOWN]) + (f" and {more} more" if more > 0 else "")

    @admin.display(description="Sources")
    def origin(self, term: Term) -> str:
        return ", ".join(ORIGIN_NAMES[source] for source in term.sources)

    @admin.action(description="Enable or restore")
    def enable(self, request: HttpRequest, chosen: QuerySet) -> None:
        self.curate_each(request, *STATE_CHANGES["enable"], chosen)

    @admin.action(description="Disable")
    def disable(self, request: HttpRequest, chosen: QuerySet) -> None:
        self.curate_each(request, *STATE_CHANGES["disable"], chosen)

    @admin.action(description="Delete")
    def delete(self, request: HttpRequest, chosen: QuerySet) -> None:
        self.curate_each(request, *STATE_CHANGES["delete"], chosen)

    @admin.action(description="Merge into one…")
    def merge(self, request: HttpRequest, chosen: QuerySet) -> HttpResponse | None:
        ids = list(chosen.values_list("pk", flat=True)[: MOST_CHOSEN + 1])
        if not 1 < len(ids) <= MOST_CHOSEN:
            self.message_user(request, f"Choose from 2 to {MOST_CHOSEN} skills to merge.", messages.ERROR)
        elif (into := request.POST.get("into")) in ids:
            self.curate(request, "Merged.", operations.merge_terms, ids=ids, into=into)
        else:
            counts = evidence.role_counts(ids)
            terms = sorted(((counts.get(term.id, 0), term) for term in chosen), key=lambda pair: -pair[0])
            return page(request, "lexicon/merge", title="Merge skills", terms=terms)
        return None
