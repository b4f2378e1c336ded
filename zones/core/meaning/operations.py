"""Embedding the titles of published roles, behind publication."""

import time
from collections.abc import Callable

from django.conf import settings
from django.db import connections, transaction
from pgvector import HalfVector

from zones.core.db import CORE, update_rows
from zones.core.meaning.encoders import RETRY_SECONDS, Encode, title_encoder
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.title_space import space_of
from zones.core.reading.facts import occupation_of
from zones.core.roles.models import Publication, Role, RoleChange
from zones.core.search.words import plain_title

BATCH = 256
PUBLICATIONS_AT_ONCE = 20

_failed_at: dict[str, float] = {}


class ModelMissing(Exception):
    pass


def embed_all(on_progress: Callable[[int, int], None] = lambda done, total: None) -> None:
    """Embed every title that lacks a vector, then drop the vectors of any other model."""
    if not settings.EMBEDDING_MODEL:
        return
    encoder = Encoder.objects.get_or_create(name=space_of(settings.EMBEDDING_MODEL))[0]
    while _queue_titles(encoder):
        pass
    done, total = 0, TitleVector.objects.filter(encoder=encoder, vector=None).count()
    while done < total and (count := _embed_batch(encoder, _load(encoder))):
        done += count
        on_progress(done, total)
    for other in Encoder.objects.exclude(id=encoder.id):
        _execute(f"DROP INDEX IF EXISTS {_index_name(other)}")
        other.delete()


def embed_unless_failing() -> None:
    if time.monotonic() - _failed_at.get(settings.EMBEDDING_MODEL, -RETRY_SECONDS) >= RETRY_SECONDS:
        try:
            embed_all()
        except ModelMissing:
            _failed_at[settings.EMBEDDING_MODEL] = time.monotonic()


@transaction.atomic(using=CORE)
def _queue_titles(encoder: Encoder) -> bool:
    start = Encoder.objects.select_for_update(no_key=True).get(id=encoder.id).followed_to
    later = Publication.objects.filter(number__gt=start).order_by("number")
    numbers = list(later.values_list("number", flat=True)[:PUBLICATIONS_AT_ONCE])
    if not numbers:
        return False
    roles = Role.objects.filter(id__in=RoleChange.objects.filter(publication_id__in=numbers).values("role_id"))
    texts = {plain_title(title).lower() for title in roles.values_list("title", flat=True)} - {""}
    TitleVector.objects.bulk_create(
        (TitleVector(encoder=encoder, text=t) for t in sorted(texts)), ignore_conflicts=True
    )
    Encoder.objects.filter(id=encoder.id).update(followed_to=numbers[-1])
    return True


def _load(encoder: Encoder) -> Encode:
    try:
        encode = title_encoder(settings.EMBEDDING_MODEL)
    except Exception as error:
        reason = f"The model {settings.EMBEDDING_MODEL} did not load, so search goes by keyword alone: {error}"
        Encoder.objects.filter(id=encoder.id).update(error=reason)
        raise ModelMissing(reason) from error
    if encoder.dimensions is None or encoder.error:
        index_vectors(encoder, encode([""]).shape[1])
    return encode


def index_vectors(encoder: Encoder, dimensions: int) -> None:
    """The column takes any model's vectors, and an HNSW index needs one length."""
    _execute(
        f"CREATE INDEX IF NOT EXISTS {_index_name(encoder)} ON {TitleVector._meta.db_table} USING hnsw "
        f"((vector::halfvec({dimensions})) halfvec_ip_ops) WHERE encoder_id = {encoder.id}"
    )
    encoder.dimensions, encoder.error = dimensions, ""
    encoder.save(update_fields=["dimensions", "error"])


@transaction.atomic(using=CORE)
def _embed_batch(encoder: Encoder, encode: Encode) -> int:
    due = TitleVector.objects.select_for_update(skip_locked=True).filter(encoder=encoder, vector=None).order_by("id")
    if not (titles := dict(due.values_list("id", "text")[:BATCH])):
        return 0
    rows = [
        {"id": title_id, "vector": HalfVector(vector).to_text(), "occupation": occupation_of(text) or ""}
        for (title_id, text), vector in zip(titles.items(), encode(list(titles.values())), strict=True)
    ]
    update_rows(TitleVector, rows)
    return len(rows)


def _index_name(encoder: Encoder) -> str:
    return f"titles_by_meaning_{encoder.id}"


def _execute(statement: str) -> None:
    with connections[CORE].cursor() as cursor:
        cursor.execute(statement)
