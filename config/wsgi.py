import gc
import os
import threading
from contextlib import suppress

from django.core.wsgi import get_wsgi_application
from django.db import connections
from django.urls import get_resolver

from seam.messages.base import Refusal
from seam.messages.search import Search, Suggest

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
application = get_wsgi_application()
get_resolver().check()  # imports every view, so that the first visitor does not wait for it


def _warm() -> None:
    """Nor for the lexicon, the gazetteer, the index or the model."""
    from zones.careervector.resumes.lexicon import current_matcher
    from zones.jobcache_app.core import core

    with suppress(Refusal):
        core(Search(q="nurse in Lisbon"))
        core(Suggest("a"))
        current_matcher().find("")
    connections.close_all()
    gc.freeze()  # all this lives as long as the process, and each full collection would walk it again


threading.Thread(target=_warm, daemon=True).start()
