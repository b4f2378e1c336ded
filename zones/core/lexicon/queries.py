"""The published lexicon, as this process holds it."""

import threading
import time
from dataclasses import dataclass, field

from django.conf import settings
from django.core.signals import setting_changed
from django.db import InterfaceError, OperationalError, connections
from django.db.models.signals import post_migrate
from django.dispatch import receiver

from seam.messages.lexicon import Credit, GetCredits, GetLexicon, LexiconUpdate
from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher
from zones.core.db import CORE_READ
from zones.core.lexicon.compiling import compile_lexicon
from zones.core.lexicon.models import PublishedLexicon, Taxonomy
from zones.core.lexicon.release import release_seed, release_stamp
from zones.core.lexicon.taxonomies.credits import CREDITS
from zones.core.packing import unpack

SECONDS_BETWEEN_CHECKS = 2


@dataclass(frozen=True)
class _Held:
    published: tuple[str, str] | None  # the version and release stamp of the row that it came from
    lexicon: Lexicon
    matcher: Matcher


@dataclass
class _Watch:
    held: _Held | None = None
    next_check: float = 0
    checking: threading.Lock = field(default_factory=threading.Lock)


_watch = _Watch()


def current_matcher() -> Matcher:
    return _current().matcher


def get_lexicon(request: GetLexicon) -> LexiconUpdate:
    lexicon = _current().lexicon
    return LexiconUpdate(lexicon.version, None if request.known_version == lexicon.version else lexicon)


def get_credits(_request: GetCredits) -> tuple[Credit, ...]:
    sources = Taxonomy.objects.using(CORE_READ).order_by("source").values_list("source", flat=True)
    return tuple(CREDITS[source] for source in sources)


@receiver([setting_changed, post_migrate])  # both mean that the database may be another, or emptied
def look_again(**_: object) -> None:
    """Make the next call check for a new version."""
    with _watch.checking:
        _watch.next_check = 0


def _current() -> _Held:
    held = _watch.held
    if held and time.monotonic() < _watch.next_check:
        return held
    # While one thread makes a routine check, the others go on with what is held.
    if not _watch.checking.acquire(blocking=not (held and _watch.next_check)) and held:
        return held
    try:
        _watch.held = _checked(_watch.held)
        _watch.next_check = time.monotonic() + SECONDS_BETWEEN_CHECKS
        return _watch.held
    finally:
        _watch.checking.release()


def _checked(held: _Held | None) -> _Held:
    if not settings.HAS_DATABASE:
        return _hold(None, release_seed(), held)
    rows = PublishedLexicon.objects.using(CORE_READ)
    try:
        published = rows.values_list("version", "compiled_with").first()
        if published is None:
            return _hold(None, release_seed(), held)
        if held and held.published == (published[0], release_stamp()):
            return held
        is_current = published[1] == release_stamp()
        lexicon = unpack(rows.get().packed, Lexicon) if is_current else compile_lexicon(using=CORE_READ)
        return _hold((published[0], release_stamp()), lexicon, held)
    except OperationalError, InterfaceError:
        connections[CORE_READ].close()
        return held or _hold(None, release_seed(), None)


def _hold(published: tuple[str, str] | None, lexicon: Lexicon, held: _Held | None) -> _Held:
    if held and held.lexicon.version == lexicon.version:
        return _Held(published, held.lexicon, held.matcher)
    return _Held(published, lexicon, Matcher(lexicon))
