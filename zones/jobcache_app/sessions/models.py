from datetime import timedelta

from django.db import models

from seam.edge.models import Participant
from seam.edge.tables import Edge

ABANDONED_AFTER = timedelta(days=365)


class Session(Participant):
    """An observer who has saved a view. Everything of theirs hangs from this by a cascading foreign key."""


EDGE = Edge(Session, "observer")


class Kept(models.Model):
    """A page of ours, by its local address."""

    address = models.TextField()
    description = models.TextField()
    name = models.CharField(max_length=200)  # only its owner sees it

    class Meta:
        abstract = True


class View(Kept):
    session = models.ForeignKey(Session, models.DB_CASCADE, related_name="views")
    request_key = models.CharField(max_length=64)
    saved_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["session", "request_key"], name="one_view_per_request"),)


class Copy(Kept):
    """Names a pinned snapshot. It outlives the view that it was made of."""

    session = models.ForeignKey(Session, models.DB_CASCADE, related_name="copies")
    result_id = models.CharField(max_length=64)
    frozen_at = models.DateTimeField()
    # Kept as it is, so that its owner can cite it again. It opens nothing but bytes of this same database.
    grant = models.CharField(max_length=48, null=True, unique=True)  # noqa: DJ001

    class Meta:
        constraints = (models.UniqueConstraint(fields=["session", "result_id"], name="one_copy_per_result"),)
