"""Runs inside an instance whose roles came by no publication, so that nothing has queued their titles."""

import pickle
from pathlib import Path
from typing import Any

from django.conf import settings
from pgvector import HalfVector

from zones.core.db import copy_rows
from zones.core.meaning.encoders import title_encoder
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.operations import index_vectors
from zones.core.meaning.title_space import space_of
from zones.core.reading.facts import occupation_of
from zones.core.search.scope import current_index


def embed_titles(data: Path) -> None:
    encoder = Encoder.objects.get_or_create(name=space_of(settings.EMBEDDING_MODEL))[0]
    if encoder.dimensions is None:
        vectors = vectors_of(data, [label.value for label in current_index().choices["title"].labels[1:]])
        rows = ((encoder.id, text, HalfVector(v).to_text(), occupation_of(text) or "") for text, v in vectors.items())
        TitleVector.objects.all().delete()
        copy_rows(TitleVector, ["encoder_id", "text", "vector", "occupation"], rows)
        index_vectors(encoder, len(next(iter(vectors.values()))))


def vectors_of(data: Path, titles: list[str]) -> dict[str, Any]:
    """Embedding takes minutes, so all sizes share what has been embedded."""
    path = data / space_of(settings.EMBEDDING_MODEL).replace("/", "-")
    known = pickle.loads(path.read_bytes()) if path.exists() else {}
    if new := [title for title in titles if title not in known]:
        known |= zip(new, title_encoder(settings.EMBEDDING_MODEL)(new), strict=True)
        path.write_bytes(pickle.dumps(known))
    return {title: known[title] for title in titles}
