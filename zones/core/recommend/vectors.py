"""A person's place among the title vectors. Every function does without a model that is off or still loading."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
from django.conf import settings

from zones.core.db import CORE
from zones.core.meaning.encoders import EXPORTS, query_encoder_if_loaded
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.queries import nearest_titles
from zones.core.meaning.title_space import space_of
from zones.core.search.index.store import Array

NEAREST = 100
_SURE = 0.7  # below this cosine, a title in another field only sounds alike: a courier is no delivery manager


class Space(NamedTuple):
    name: str
    encoder_id: int
    dimensions: int


def current_space() -> Space | None:
    if not settings.EMBEDDING_MODEL:
        return None
    ready = Encoder.objects.filter(name=space_of(settings.EMBEDDING_MODEL), dimensions__isnull=False)
    found = ready.values_list("name", "id", "dimensions").first()
    return found and Space(*found)  # type: ignore[arg-type]


def vectors_of(space: Space | None, texts: Collection[str]) -> dict[str, Array]:
    """A text that is no role's title needs the model's ONNX export: torch is too heavy for the lane's worker."""
    if not (space and texts):
        return {}
    rows = TitleVector.objects.filter(encoder_id=space.encoder_id, text__in=texts, vector__isnull=False)
    found = {text: np.array(vector, np.float32) for text, vector in rows.values_list("text", "vector")}
    missing = sorted(set(texts) - found.keys())
    if (
        missing
        and settings.EMBEDDING_MODEL in EXPORTS
        and (encode := query_encoder_if_loaded(settings.EMBEDDING_MODEL))
    ):
        found |= dict(zip(missing, encode(missing), strict=True))
    return found


def composed(vectors: Mapping[str, Array], weights: Mapping[str, float]) -> list[float] | None:
    """The unit mean, rounded as it is stored. Dismissals only steer it, and alone give none."""
    known = {text: weight for text, weight in weights.items() if text in vectors}
    if not any(weight > 0 for weight in known.values()):
        return None
    total = np.sum([vectors[text] * weight for text, weight in sorted(known.items())], axis=0)
    length = np.linalg.norm(total)
    return (total / length).astype(np.float16).tolist() if length else None


def nearest(space: Space, vector: list[float], *, field: str | None = None) -> dict[str, float]:
    """Titles with their cosine."""
    found = nearest_titles(space.encoder_id, space.dimensions, vector, count=NEAREST, breadth=NEAREST, using=CORE)
    return {text: near for text, its, near in found if near and (near >= _SURE or field in (None, its))}
