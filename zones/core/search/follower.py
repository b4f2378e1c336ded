"""Keeping this host's index level with the publication log."""

import logging
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone
from filelock import FileLock
from msgspec import Struct

from zones.core.capture.models import Ad
from zones.core.db import CORE_READ
from zones.core.packing import unpack
from zones.core.reading.types import Dates
from zones.core.roles.models import Publication, Role, RoleChange
from zones.core.roles.publisher import publish
from zones.core.search.index.schema import Life
from zones.core.search.index.store import Damaged, Manifest, Store
from zones.core.search.index.writer import Entry, Writer
from zones.core.search.lives import lives_of

log = logging.getLogger(__name__)

CHUNK = 2_048
MAX_TEXTS = 100  # differently worded ads of one role


class _Text(Struct):
    text: str = ""


class _ReadingText(Struct):
    document: _Text
    dates: Dates


_writer: Writer | None = None  # kept between batches for the words that it has already split


def publish_and_index() -> None:
    """Return once all that was stored can be found on this host."""
    publish(now=timezone.now())
    catch_up()


def catch_up(*, verify: bool = False) -> None:
    try:
        _follow(verify=verify)
    except Damaged as damage:
        with _lock("rebuild"):
            try:
                _follow(verify=verify)  # another process may have rebuilt it while we waited
            except Damaged:
                log.info("Building the search index, because %s.", damage)
                _rebuild(lambda done: None)


def rebuild(on_progress: Callable[[int], None] = lambda done: None) -> None:
    """Build a new index from Postgres, while the old one keeps serving and following."""
    with _lock("rebuild"):
        _rebuild(on_progress)


def needs_compacting() -> bool:
    return _writer is not None and _writer.is_mostly_dead


def _root() -> Path:
    return Path(settings.INDEX_DIR)


def _lock(name: str) -> FileLock:
    _root().mkdir(parents=True, exist_ok=True)
    return FileLock(_root() / f"{name}.lock")


def _follow(*, verify: bool) -> None:
    global _writer
    with _lock("write"):
        store = Store.open(_root())
        store.verify(thoroughly=verify)
        writer, _writer = _writer, None  # a writer that fails half-way must not be used again
        if not writer or writer.store.manifest != store.manifest:
            writer = Writer(store)
        _advance(writer)
        _writer = writer


def _rebuild(on_progress: Callable[[int], None]) -> None:
    global _writer
    writer = Writer.create(_root())
    try:
        # Roles that change while we read are in the log after this version, and are read again below.
        if last := _last_publication():
            writer.store.manifest.version, writer.store.manifest.published_at = last.number, last.published_at
        roles, after = Role.objects.using(CORE_READ).order_by("id").values_list("id", flat=True), ""
        while ids := list(roles.filter(id__gt=after)[:CHUNK]):
            writer.add(_entries(ids))
            writer.store.sweep()
            after = ids[-1]
            on_progress(writer.store.manifest.rows)
        with _lock("write"):
            _advance(writer, always=True)
            _writer = writer
    finally:
        _drop_unused_generations()


def _drop_unused_generations() -> None:
    try:
        current = Store.open(_root()).folder
    except Damaged:
        current = None
    for folder in _root().iterdir():
        if folder.is_dir() and folder != current:
            shutil.rmtree(folder)


def _advance(writer: Writer, *, always: bool = False) -> None:
    manifest = writer.store.manifest
    with _one_view():
        last = _last_publication()
        if not _is_of_this_corpus(manifest, last):
            raise Damaged("it belongs to another database")
        version, published_at = (last.number, last.published_at) if last else (0, None)
        if version == manifest.version and not always:
            return
        changes = RoleChange.objects.using(CORE_READ).filter(publication_id__gt=manifest.version)
        changed = sorted(set(changes.values_list("role_id", flat=True)))
        writer.remove(changed)
        for ids in batched(changed, CHUNK):
            writer.add(_entries(ids))
    writer.commit(version, published_at)


@contextmanager
def _one_view() -> Iterator[None]:
    """All reads see one corpus version, whatever is published meanwhile."""
    with transaction.atomic(using=CORE_READ), connections[CORE_READ].cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def _last_publication() -> Publication | None:
    return Publication.objects.using(CORE_READ).order_by("number").last()


def _is_of_this_corpus(manifest: Manifest, last: Publication | None) -> bool:
    held = {"number": manifest.version, "published_at": manifest.published_at}
    if not manifest.version or (last and held == {"number": last.number, "published_at": last.published_at}):
        return True
    return Publication.objects.using(CORE_READ).filter(**held).exists()


def _entries(role_ids: Sequence[str]) -> list[Entry]:
    roles = Role.objects.using(CORE_READ).filter(id__among=role_ids, merged_into=None)
    cards = dict(roles.values_list("id", "packed_card"))
    ads = Ad.objects.using(CORE_READ).filter(role_id__among=role_ids).order_by("role_id", "text_hash")
    texts: dict[str, list[str]] = {role_id: [] for role_id in cards}
    lives = dict.fromkeys(cards, Life()) | lives_of(role_ids)
    for role_id, packed in ads.distinct("role_id", "text_hash").values_list("role_id", "packed_reading"):
        if role_id in texts and len(texts[role_id]) < MAX_TEXTS:
            reading = unpack(packed, _ReadingText)
            texts[role_id].append(reading.document.text)
            if reading.dates.posted:
                lives[role_id] = lives[role_id]._replace(dated=True)
    return [Entry(bytes(cards[role_id]), _each_line_once(texts[role_id]), lives[role_id]) for role_id in sorted(cards)]


def _each_line_once(texts: list[str]) -> str:
    return "\n".join(dict.fromkeys("\n".join(texts).split("\n")))
