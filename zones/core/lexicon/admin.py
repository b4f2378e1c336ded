from django.contrib import admin

from zones.core.lexicon.models import Occupation, TaxonomyImport, Term, UnknownTerm
from zones.core.lexicon.pages.sources import OccupationAdmin, TaxonomyAdmin
from zones.core.lexicon.pages.term_list import TermAdmin
from zones.core.lexicon.pages.unknown import UnknownTermAdmin

admin.site.register(Term, TermAdmin)
admin.site.register(UnknownTerm, UnknownTermAdmin)
admin.site.register(TaxonomyImport, TaxonomyAdmin)
admin.site.register(Occupation, OccupationAdmin)
