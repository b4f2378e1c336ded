"""The abstract tables of an edge."""

import uuid
from typing import Any, ClassVar

from django.db import models
from django.utils import timezone


class Participant(models.Model):
    """A workspace or a session. Its id never leaves its zone."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class EdgeTable(models.Model):
    """Each subclass that `tables.TABLES` lists becomes a table of every edge.

    One that sets `related_name` gets a cascading foreign key, `participant`. One that does not outlives participants.
    """

    related_name: ClassVar[str | None] = None
    participant: Any
    participant_id: uuid.UUID

    class Meta:
        abstract = True


def one_per_participant(*fields: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=["participant", *fields], name=f"%(app_label)s_%(class)s_{'_'.join(fields)}")


class Key(EdgeTable):
    """The only map from a participant to the name that Core knows it by. The highest epoch is in use."""

    related_name = "keys"

    epoch = models.PositiveIntegerField()
    value = models.CharField(max_length=40, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        constraints = (one_per_participant("epoch"),)


class Link(EdgeTable):
    """A way in. Revoking deletes the row, so a revoked token is simply a wrong one."""

    related_name = "links"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    digest = models.CharField(max_length=64, unique=True)
    label = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


class Snapshot(EdgeTable):
    """A list as Core gave it. The body under a result id never changes."""

    related_name = "snapshots"

    kind = models.CharField(max_length=20)
    result_id = models.CharField(max_length=64)
    request_key = models.CharField(max_length=64)
    schema_version = models.PositiveSmallIntegerField()
    body = models.BinaryField()
    sequence = models.BigIntegerField()  # of the latest work that gave this result
    confirmed_at = models.DateTimeField()  # when that work ran; a stored copy's age counts from here
    pinned = models.BooleanField(db_default=False)  # never pruned

    class Meta:
        abstract = True
        constraints = (one_per_participant("kind", "result_id"),)


class Pointer(EdgeTable):
    """The current snapshot of one kind, "search" or "radar"."""

    related_name = "pointers"

    kind = models.CharField(max_length=20)
    sequence = models.BigIntegerField()
    result_id = models.CharField(max_length=64)
    asked = models.BinaryField()  # whatever the zone needs to ask for the list again

    class Meta:
        abstract = True
        constraints = (one_per_participant("kind"),)


class Grant(EdgeTable):
    """A role that some snapshot showed this participant. It outlives that snapshot."""

    related_name = "grants"

    role_id = models.CharField(max_length=64)
    granted_at = models.DateTimeField()

    class Meta:
        abstract = True
        constraints = (one_per_participant("role_id"),)
