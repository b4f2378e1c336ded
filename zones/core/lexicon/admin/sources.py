"""The taxonomies: importing them, their credits, and their occupations."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from zones.core.console.lists import page
from zones.core.lexicon.admin.base import CurationAdmin
from zones.core.lexicon.forms import ImportForm
from zones.core.lexicon.importing import request_import
from zones.core.lexicon.models import Occupation, Taxonomy, TaxonomyImport
from zones.core.lexicon.taxonomies.credits import CREDITS

IMPORTS_SHOWN = 10
TITLES_SHOWN = 6


class TaxonomyAdmin(CurationAdmin):
    exclude = ("upload",)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method == "POST":
            self._request(request)
            return redirect(request.path)
        imported = Taxonomy.objects.defer("packed").in_bulk()
        jobs = list(TaxonomyImport.objects.defer("upload").order_by("-id")[:IMPORTS_SHOWN])
        return page(
            request,
            "lexicon/taxonomies",
            title="Taxonomies",
            sources=[(source, credit, imported.get(source)) for source, credit in CREDITS.items()],
            jobs=jobs,
            busy=any(job.state in (job.State.DUE, job.State.RUNNING) for job in jobs),
        )

    def _request(self, request: HttpRequest) -> None:
        form = ImportForm(request.POST, request.FILES)
        if not form.is_valid():
            self.message_user(request, " ".join(str(errors[0]) for errors in form.errors.values()), messages.ERROR)
        elif "download" in request.POST:
            request_import(source=form.cleaned_data["source"], files=[], now=timezone.now())
        elif files := form.cleaned_data["uploads"]:
            request_import(source=form.cleaned_data["source"], files=files, now=timezone.now())
        else:
            self.message_user(request, "Choose the files to import.", messages.ERROR)


class OccupationAdmin(CurationAdmin):
    about = "Job titles that came with an imported taxonomy, for look-up."
    empty = "ESCO and O*NET bring them. Import one under Taxonomies."
    list_display = ("__str__", "source", "also_called")
    list_filter = ("source",)
    ordering = ("title", "code")
    search_fields = ("title", "code", "alternate_titles")

    @admin.display(description="Alternate titles")
    def also_called(self, occupation: Occupation) -> str:
        more = len(occupation.alternate_titles) - TITLES_SHOWN
        return ", ".join(occupation.alternate_titles[:TITLES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
