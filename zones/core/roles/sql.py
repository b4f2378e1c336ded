"""Plain SQL for the publisher: with thousands of ids in a batch, the ORM would cost more than the database."""

from collections.abc import Iterable
from typing import Any

from django.db import connections

from zones.core.db import CORE


def run(statement: str, *parameters: Any) -> list[Any]:
    with connections[CORE].cursor() as cursor:
        cursor.execute(statement, parameters)
        return cursor.fetchall() if cursor.description else []


def array(values: Iterable[int | str]) -> str:
    """An array parameter, for numbers and role ids only: nothing is quoted."""
    return "{" + ",".join(map(str, values)) + "}"
