"""The abstract tables of the slow lane."""

import secrets

from django.db import models

from seam.edge.models import EdgeTable, one_per_participant


def random_name() -> str:
    return secrets.token_hex(16)


class Standing(EdgeTable):
    """A participant's place in the lane. Learning is on for as long as the participant has a key."""

    related_name = "standings"

    sequence = models.BigIntegerField(default=0)  # of its last fact
    next_key = models.CharField(max_length=40, blank=True, db_index=True)  # until Core acknowledges a rotation
    ticket = models.CharField(max_length=32, default=random_name)  # finds its erasures, even after it is deleted

    class Meta:
        abstract = True
        constraints = (one_per_participant(),)


class Outgoing(EdgeTable):
    """A fact. It stays after it has crossed, so that a participant can see it and it counts only once."""

    related_name = "facts"

    fact_id = models.CharField(max_length=64)
    key = models.CharField(max_length=40)
    stream = models.CharField(max_length=10)
    role_id = models.CharField(max_length=16)
    undone = models.BooleanField()
    body = models.BinaryField()  # the whole Fact, byte for byte as it crosses
    at = models.DateTimeField()
    state = models.CharField(max_length=10, db_default="waiting")  # then "accepted" or "rejected"
    leased_until = models.DateTimeField(null=True)

    class Meta:
        abstract = True
        indexes = (
            models.Index(fields=["stream", "id"], condition=models.Q(state="waiting"), name="%(class)s_free"),
            models.Index(fields=["participant", "role_id"], name="%(class)s_role"),
        )


class Lease(EdgeTable):
    digest = models.CharField(primary_key=True, max_length=64)  # of the secret that its holder has
    stream = models.CharField(max_length=10)
    row_ids = models.JSONField()
    facts = models.CharField(max_length=64)  # names the claimed ids together
    expires_at = models.DateTimeField()
    receipt = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True


class QueuedErasure(EdgeTable):
    id = models.CharField(primary_key=True, max_length=32, default=random_name)
    ticket = models.CharField(max_length=32, db_index=True)
    keys = models.JSONField()  # emptied once Core's receipt is verified
    requested_at = models.DateTimeField()
    done_at = models.DateTimeField(null=True, db_index=True)
    receipt = models.CharField(max_length=64, blank=True)

    class Meta:
        abstract = True


class Released(EdgeTable):
    """A week's aggregates. They are counted once, so that no second count can be subtracted from the first."""

    week = models.DateField(primary_key=True)
    cells = models.JSONField()
    confirmed = models.BooleanField()

    class Meta:
        abstract = True
