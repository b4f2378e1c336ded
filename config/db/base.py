"""Django's PostgreSQL backend, refusing any cursor to the code of another zone.

A router would not do: `.using()`, raw SQL and COPY all pass it by.
"""

from typing import Any

from django.db.backends.postgresql import base

from config.stores import ZONE_OF_ALIAS
from seam.dispatch import current_zone


class WrongZone(Exception):
    """One zone's code reached for another's database instead of calling it through the dispatcher."""


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        zone = current_zone.get()
        if zone is not None and zone != ZONE_OF_ALIAS[self.alias]:
            raise WrongZone(f"Code of {zone} may not query the {self.alias} database. Call through seam.dispatch.")
        return super().create_cursor(name)
