"""Making a zone's concrete tables from the abstract ones."""

import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any, Generic, Literal, TypeVar, cast

from django.db import models, transaction

import seam.edge
from seam.edge.models import EdgeTable, Participant
from seam.messages.base import NotFound

ParticipantT = TypeVar("ParticipantT", bound=Participant)
TableT = TypeVar("TableT", bound=EdgeTable)
Noun = Literal["person", "observer"]

KEY_PREFIXES: dict[Noun, str] = {"person": "pk", "observer": "ok"}


class Edge(Generic[ParticipantT]):
    """One line in a zone's models: `EDGE = Edge(Workspace, "person")`. Functions of this package take it first."""

    def __init__(self, participant: type[ParticipantT], noun: Noun) -> None:
        self.participant = participant
        self.noun = noun
        self.key_prefix = KEY_PREFIXES[noun]
        self.alias = participant._meta.app_label  # a zone's database is named after it
        for module in pkgutil.iter_modules(seam.edge.__path__, "seam.edge."):
            import_module(module.name)
        self._tables = {abstract: self._make(abstract) for abstract in dict.fromkeys(_abstract_tables(EdgeTable))}

    def table(self, abstract: type[TableT]) -> type[TableT]:
        return cast(type[TableT], self._tables[abstract])

    def rows(self, abstract: type[TableT], participant: Participant | None = None) -> models.QuerySet[TableT]:
        rows = self.table(abstract)._default_manager.all()
        return rows if participant is None else rows.filter(participant=participant)

    def atomic(self) -> transaction.Atomic:
        return transaction.atomic(using=self.alias)

    def lock(self, participant: Participant) -> None:
        """Inside a transaction: take turns with this participant's other writers, and with its deletion."""
        row = self.participant._default_manager.filter(pk=participant.pk).select_for_update(no_key=True)
        if not row.values_list("pk"):
            raise NotFound(f"This {self.participant._meta.verbose_name} has been deleted.")

    def _make(self, abstract: type[EdgeTable]) -> type[EdgeTable]:
        body: dict[str, Any] = {"__module__": self.participant.__module__}
        if abstract.related_name:
            body["participant"] = models.ForeignKey(
                self.participant, models.CASCADE, related_name=abstract.related_name
            )
        return type(self.participant.__name__ + abstract.__name__, (abstract,), body)


def _abstract_tables(base: type[EdgeTable]) -> Iterator[type[EdgeTable]]:
    """The leaves only, so that tables can share an abstract parent."""
    for child in base.__subclasses__():
        if child._meta.abstract:
            yield from list(_abstract_tables(child)) or [child]
