"""Making a zone's concrete tables from the abstract ones."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, cast

from django.db import connections, models, transaction

from seam.edge.lane_models import Lease, Outgoing, QueuedErasure, Released, Standing
from seam.edge.models import EdgeTable, Grant, Key, Link, Participant, Pointer, Snapshot
from seam.messages.base import NotFound

type Abstract[TableT] = Callable[..., TableT]  # a class; mypy lets no abstract one pass as `type[…]`
Noun = Literal["person", "observer"]

KEY_PREFIXES: dict[Noun, str] = {"person": "pk", "observer": "ok"}
TABLES = (Key, Link, Snapshot, Pointer, Grant, Standing, Outgoing, Lease, QueuedErasure, Released)


class Edge[ParticipantT: Participant]:
    """One line in a zone's models: `EDGE = Edge(Workspace, "person")`. Functions of this package take it first."""

    def __init__(self, participant: type[ParticipantT], noun: Noun) -> None:
        self.participant = participant
        self.noun = noun
        self.key_prefix = KEY_PREFIXES[noun]
        self.alias = participant._meta.app_label  # a zone's database is named after it
        self._tables: dict[Abstract[Any], type[EdgeTable]] = {each: self._make(each) for each in TABLES}
        self._names = {each.__name__.lower(): table._meta.db_table for each, table in self._tables.items()}

    def table[TableT: EdgeTable](self, abstract: Abstract[TableT]) -> type[TableT]:
        return cast(type[TableT], self._tables[abstract])

    def rows[TableT: EdgeTable](
        self, abstract: Abstract[TableT], participant: Participant | None = None
    ) -> models.QuerySet[TableT]:
        rows = self.table(abstract)._default_manager.all()
        return rows if participant is None else rows.filter(participant=participant)

    def atomic(self, *, savepoint: bool = True) -> transaction.Atomic:
        """With no savepoint a failure spoils the enclosing transaction too, and two round trips are saved."""
        return transaction.atomic(using=self.alias, savepoint=savepoint)

    def run(self, statement: str, values: Mapping[str, Any]) -> list[Any]:
        """Plain SQL, in which `{pointer}` is this edge's table of that name. Gives the rows, if any."""
        with connections[self.alias].cursor() as cursor:
            cursor.execute(statement.format_map(self._names), values)
            return list(cursor.fetchall()) if cursor.description else []

    def lock(self, participant: Participant) -> None:
        """Inside a transaction: take turns with this participant's other writers, and with its deletion."""
        meta = self.participant._meta
        with connections[self.alias].cursor() as cursor:  # every search runs this, so it skips the ORM
            cursor.execute(f"SELECT FROM {meta.db_table} WHERE id = %s FOR NO KEY UPDATE", [participant.pk])
            if not cursor.rowcount:
                raise NotFound(f"This {meta.verbose_name} has been deleted.")

    def add[TableT: EdgeTable](self, abstract: Abstract[TableT], participant: Participant, **fields: Any) -> TableT:
        return self.rows(abstract).create(participant=participant, **fields)

    def _make(self, abstract: type[EdgeTable]) -> type[EdgeTable]:
        body: dict[str, Any] = {"__module__": self.participant.__module__}
        if abstract.related_name:
            body["participant"] = models.ForeignKey(
                self.participant, models.DB_CASCADE, related_name=abstract.related_name
            )
        return type(self.participant.__name__ + abstract.__name__, (abstract,), body)
