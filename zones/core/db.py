"""Core's database aliases, and bulk writing."""

from collections.abc import Iterable, Sequence

from django.db import connections
from django.db.models import Model

CORE = "core"
CORE_READ = "core_read"  # SELECT only; every public read uses it


def copy_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert with COPY, which is several times as fast as `bulk_create` and builds no model objects."""
    names = ", ".join(f'"{column}"' for column in columns)
    with (
        connections[CORE].cursor() as cursor,
        cursor.copy(f'COPY "{model._meta.db_table}" ({names}) FROM STDIN') as copy,
    ):
        for row in rows:
            copy.write_row(row)
