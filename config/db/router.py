"""Each zone's models live in its own database. Django's own, which serve operators, live in Core's."""

from typing import Any

from django.db.models import Model

from config.stores import ZONE_OF_ALIAS, ZONES
from seam.dispatch import only_reading


def _zone_of_app(app_label: str) -> str:
    return app_label if app_label in ZONES else "core"


class ZoneRouter:
    def db_for_read(self, model: type[Model], instance: Model | None = None, **hints: Any) -> str:
        zone = _zone_of_app(model._meta.app_label)
        if zone == "core" and only_reading.get():
            return "core_read"
        # Following a relation from a row that the read role fetched stays with the read role.
        alias = instance._state.db if instance is not None else None
        return alias if alias and ZONE_OF_ALIAS[alias] == zone else zone

    def db_for_write(self, model: type[Model], **hints: Any) -> str:
        return _zone_of_app(model._meta.app_label)

    def allow_relation(self, first: Model, second: Model, **hints: Any) -> bool:
        return _zone_of_app(first._meta.app_label) == _zone_of_app(second._meta.app_label)

    def allow_migrate(self, db: str, app_label: str, **hints: Any) -> bool:
        return db == _zone_of_app(app_label)
