"""The titles that mean about the same as a query."""

from typing import Literal, NamedTuple

import msgspec
from django.conf import settings
from django.db import DatabaseError, connections
from django.db.models import Exists, OuterRef

from zones.core.db import CORE_READ
from zones.core.meaning.encoders import query_encoder_if_loaded
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.title_space import space_of
from zones.core.memo import for_seconds
from zones.core.reading.facts import occupation_of

NEAREST = 60
LEAST_SIMILARITY = 0.38

# Models confuse jobs whose names are alike, such as accountant and account executive. So a title is related only
# within one of these families. Management and operations belong to all of them.
_FAMILIES = (
    {"software", "data", "it", "product", "design", "engineering"},
    {"data", "science", "engineering", "agriculture", "health"},
    {"health", "care", "education", "services"},
    {"sales", "marketing", "support", "retail", "product"},
    {"marketing", "media", "design", "education"},
    {"finance", "legal", "office", "data"},
    {"people", "office", "support", "education"},
    {"engineering", "trades", "manufacturing", "logistics", "safety", "agriculture"},
    {"hospitality", "retail", "services", "support", "logistics"},
    {"legal", "safety", "care", "it"},
)
_EVERYWHERE = {"", "management", "operations"}


class Nearby(NamedTuple):
    state: Literal["ready", "preparing", "off"]
    space: str | None = None
    titles: dict[str, float] = {}


def nearby_titles(text: str) -> Nearby:
    model = settings.EMBEDDING_MODEL
    if not model:
        return Nearby("off")
    try:
        encode, encoder = query_encoder_if_loaded(model), _progress(space_of(model))
        if not encode or not encoder:
            return Nearby("preparing")
        encoder_id, dimensions, behind = encoder
        vector = encode([text.lower()])[0].astype("float16").tolist()
        rows = nearest_titles(encoder_id, dimensions, vector, count=NEAREST, breadth=2 * NEAREST, using=CORE_READ)
    except DatabaseError:  # keyword search needs no database, and goes on
        return Nearby("preparing")
    own = occupation_of(text) or ""
    titles = {title: round(near, 3) for title, group, near in rows if near >= LEAST_SIMILARITY and _akin(own, group)}
    return Nearby("preparing" if behind else "ready", space_of(model), titles)


def nearest_titles(
    encoder_id: int, dimensions: int, vector: list[float], *, count: int, breadth: int, using: str
) -> list[tuple[str, str, float]]:
    """Each with its occupation and its cosine. A greater `breadth` misses fewer, and takes longer."""
    with connections[using].cursor() as cursor:
        # Statements sent together are one transaction and one round trip.
        # Without the second setting the planner often prefers to measure every title.
        cursor.execute(
            f"SET LOCAL hnsw.ef_search = {breadth}; SET LOCAL enable_sort = off; SET LOCAL jit = off; "
            f"SELECT text, occupation, vector::halfvec({dimensions}) <#> %s AS distance "
            f"FROM {TitleVector._meta.db_table} WHERE encoder_id = {encoder_id} ORDER BY distance LIMIT {count}",
            [msgspec.json.encode(vector).decode()],
        )
        cursor.set_result(-1)
        return [(text, group, -distance) for text, group, distance in cursor.fetchall() if distance is not None]


def _akin(one: str, other: str) -> bool:
    return not _EVERYWHERE.isdisjoint((one, other)) or any({one, other} <= family for family in _FAMILIES)


@for_seconds(1)
def _progress(space: str) -> tuple[int, int, bool] | None:
    due = TitleVector.objects.filter(encoder=OuterRef("pk"), vector=None)
    encoders = Encoder.objects.using(CORE_READ).filter(name=space, dimensions__isnull=False)
    return encoders.values_list("id", "dimensions", Exists(due)).first()
