"""Curation in the admin console."""

from django.contrib import admin

from zones.core.lexicon.admin.sources import OccupationAdmin, TaxonomyAdmin
from zones.core.lexicon.admin.term_list import TermAdmin
from zones.core.lexicon.admin.unknown import UnknownTermAdmin
from zones.core.lexicon.models import Occupation, TaxonomyImport, Term, UnknownTerm

admin.site.register(Term, TermAdmin)
admin.site.register(UnknownTerm, UnknownTermAdmin)
admin.site.register(TaxonomyImport, TaxonomyAdmin)
admin.site.register(Occupation, OccupationAdmin)
