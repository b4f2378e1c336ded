"""Core's database aliases, locks and bulk writing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connections
from django.db.models import Field, Lookup, Model
from django.db.models.fields.related import ForeignObject

CORE = "core"
CORE_READ = "core_read"  # SELECT only; every public read uses it


@Field.register_lookup
@ForeignObject.register_lookup
class Among(Lookup):
    """`in` for thousands of values: as one array, they cost a tenth as much to send."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", (*parameters, list(self.rhs))


def copy_rows(model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert with COPY, which is several times as fast as `bulk_create` and builds no model objects."""
    names = ", ".join(f'"{column}"' for column in columns)
    with (
        connections[CORE].cursor() as cursor,
        cursor.copy(f'COPY "{model._meta.db_table}" ({names}) FROM STDIN') as copy,
    ):
        for row in rows:
            copy.write_row(row)


def update_rows(model: type[Model], rows: Sequence[Mapping[str, object]]) -> None:
    """Give each row, found by its "id", values of its own in one statement. All rows name the same columns."""
    if not rows:
        return
    connection = connections[CORE]
    types = {field.column: field.cast_db_type(connection) for field in model._meta.fields}
    names = list(rows[0])
    arrays = ", ".join(f"%s::{types[name]}[]" for name in names)
    assignments = ", ".join(f'"{name}" = given."{name}"' for name in names if name != "id")
    columns = ", ".join(f'"{name}"' for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{model._meta.db_table}" stored SET {assignments} FROM unnest({arrays}) given({columns}) '
            "WHERE stored.id = given.id",
            [[row[name] for row in rows] for name in names],
        )


@contextmanager
def advisory_lock(name: str, *, wait: bool) -> Iterator[bool]:
    """Whether this process holds the lock. It ends with the connection, so a killed holder frees it."""
    with connections[CORE].cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(hashtextextended(%s, 0))", [name])
        held = wait or cursor.fetchone()[0]
    try:
        yield held
    finally:
        if held and connections[CORE].connection and connections[CORE].is_usable():  # else it has ended already
            with connections[CORE].cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(hashtextextended(%s, 0))", [name])
