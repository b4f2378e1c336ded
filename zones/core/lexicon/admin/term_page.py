"""The pages of one skill: making it, judging its aliases, and trying a text."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.utils import quote, unquote
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone

from seam.messages.base import Invalid
from zones.core.console.lists import page
from zones.core.lexicon import evidence, operations
from zones.core.lexicon.admin.base import CurationAdmin
from zones.core.lexicon.forms import NewTermForm, TermForm, TextForm
from zones.core.lexicon.models import ORIGIN_NAMES, Term, TermAlias
from zones.core.lexicon.publishing import fill_tables
from zones.core.lexicon.queries import current_matcher
from zones.core.lexicon.taxonomies.concepts import tidy

STATE_CHANGES = {
    "enable": ("Enabled.", operations.enable_terms),
    "disable": ("Disabled.", operations.disable_terms),
    "delete": ("Deleted. It can be restored from the list of deleted skills.", operations.delete_terms),
}
_PINS = {"on": (True, False), "context": (True, True), "off": (False, False), "unpin": (None, False)}


class TermPages(CurationAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_urls(self) -> list[URLPattern]:
        return [path("try", self.admin_site.admin_view(self.try_view), name="core_term_try"), *super().get_urls()]

    def try_view(self, request: HttpRequest) -> HttpResponse:
        form = TextForm(request.POST or None)
        pieces, verdicts = evidence.try_text(form.cleaned_data["text"]) if form.is_valid() else ([], [])
        return page(request, "lexicon/try", title="Try a text", form=form, pieces=pieces, verdicts=verdicts)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        initial = {"name": request.GET.get("name"), "areas": request.GET.getlist("field")}
        form = NewTermForm(request.POST or None, initial=initial | {"ambiguous": "ambiguous" in request.GET})
        if form.is_valid():
            values = dict(form.cleaned_data)
            try:
                term = operations.create_term(fields=values.pop("areas"), **values, now=timezone.now())
            except Invalid as refusal:
                form.add_error(None, str(refusal))
            else:
                self.message_user(request, "Added. The ads that name it are being read again.", messages.SUCCESS)
                return redirect("admin:core_term_change", quote(term.id))
        return page(request, "lexicon/add", title="Add a skill", form=form)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        fill_tables(now=timezone.now())
        term = get_object_or_404(Term.objects.select_related("merged_into"), id=tidy(unquote(object_id)))
        initial = {"name": term.name, "kind": term.kind, "areas": term.fields}
        form = TermForm(request.POST if "name" in request.POST else None, initial=initial)
        if request.method == "POST" and not form.errors:
            return redirect("admin:core_term_change", quote(self._apply(request, term, form)))
        linked = Term.objects.filter(id__in=term.broader + term.related).order_by("name")
        return page(
            request,
            "lexicon/term",
            title=term.name,
            term=term,
            form=form,
            reports=(reports := evidence.alias_reports(term)),
            active=any(report.active for report in reports),
            roles=evidence.role_counts([term.id]).get(term.id, 0),
            sources=[ORIGIN_NAMES[source] for source in term.sources],
            linked=linked,
        )

    def _apply(self, request: HttpRequest, term: Term, form: TermForm) -> str:
        """Gives the id of the skill to show next."""
        posted = request.POST
        if form.is_bound:
            name, kind, fields = (form.cleaned_data[key] for key in ("name", "kind", "areas"))
            self.curate(request, "Saved.", operations.edit_term, term=term, name=name, kind=kind, fields=fields)
        elif posted.get("state") in STATE_CHANGES:
            self.curate(request, *STATE_CHANGES[posted["state"]], ids=[term.id])
        elif posted.get("pin") in _PINS and posted.get("alias", "").isdecimal():
            alias = get_object_or_404(TermAlias, id=int(posted["alias"][:18]))
            pinned, ambiguous = _PINS[posted["pin"]]
            done = f"“{alias.text}” is {'no longer pinned' if pinned is None else 'pinned'}."
            self.curate(request, done, operations.pin_alias, alias=alias, pinned=pinned, ambiguous=ambiguous)
        elif "text" in posted:
            ambiguous = "ambiguous" in posted
            self.curate(request, "Added.", operations.add_alias, term=term, text=posted["text"], ambiguous=ambiguous)
        elif "into" in posted:
            wanted = tidy(posted["into"])
            if (kept := current_matcher().lookup(wanted)) is None:
                self.message_user(request, f"No active skill is called “{wanted[:100]}”.", messages.ERROR)
            elif self.curate(request, f"Merged into {kept.name}.", operations.merge_terms, ids=[term.id], into=kept.id):
                return kept.id
        return term.id
