from django.db import models

from zones.careervector.workspaces.models import Workspace


class Dismissal(models.Model):
    """A role that is never recommended again. It holds whether or not learning is on."""

    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="dismissals")
    role_id = models.CharField(max_length=16)
    title = models.TextField()
    company = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["workspace", "role_id"], name="one_dismissal_per_role"),)


class Visit(models.Model):
    """The latest visit to the recommendations, which tells what is new."""

    workspace = models.OneToOneField(Workspace, models.DB_CASCADE, primary_key=True, related_name="+")
    last_at = models.DateTimeField()
    earlier = models.JSONField(null=True)  # role ids that earlier visits showed; null during the first
    during = models.JSONField()  # those that this one has shown
