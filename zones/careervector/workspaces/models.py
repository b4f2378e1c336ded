from django.db import models

from seam.edge.models import Participant
from seam.edge.tables import Edge


class Workspace(Participant):
    """Everything private hangs from this by a cascading foreign key."""

    profile = models.JSONField(default=dict)  # a `types.Profile`
    link_saved = models.BooleanField(default=False)  # until the person says so, pages show the link


EDGE = Edge(Workspace, "person")


class Mute(models.Model):
    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="mutes")
    kind = models.CharField(max_length=10)  # a `types.MuteKind`
    value = models.CharField(max_length=200)
    label = models.CharField(max_length=400)
    created_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["workspace", "kind", "value"], name="one_mute_per_value"),)
