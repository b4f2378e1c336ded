"""Django's PostgreSQL backend, refusing any cursor to the code of another zone.

A router would not do: `.using()`, raw SQL and COPY all pass it by.
"""

import time
from typing import Any, ClassVar

from django.db.backends.postgresql import base
from psycopg.errors import ConnectionTimeout

from config.stores import ZONE_OF_ALIAS
from seam.dispatch import current_zone, only_reading

_SECONDS_BETWEEN_TRIES = 15


class WrongZone(Exception):
    """One zone's code reached for another's database instead of calling it through the dispatcher."""


class DatabaseWrapper(base.DatabaseWrapper):
    _silent_until: ClassVar[float] = 0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A server that is silent would otherwise hold every thread, and with them what needs no database."""
        if time.monotonic() < DatabaseWrapper._silent_until:
            raise ConnectionTimeout("the server did not answer a moment ago")
        try:
            return super().get_new_connection(conn_params)
        except ConnectionTimeout:
            DatabaseWrapper._silent_until = time.monotonic() + _SECONDS_BETWEEN_TRIES
            raise

    def create_cursor(self, name: str | None = None) -> Any:
        zone = current_zone.get()
        if zone is not None and zone != ZONE_OF_ALIAS[self.alias]:
            raise WrongZone(f"Code of {zone} may not query the {self.alias} database. Call through seam.dispatch.")
        if self.alias == "core" and only_reading.get():
            raise WrongZone("A request that only reads may not use Core's writing role.")
        return super().create_cursor(name)
