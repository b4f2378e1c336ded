from django.db import models

from zones.careervector.workspaces.models import Workspace


class Account(models.Model):
    """All that is kept of who someone is. It goes with its workspace."""

    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    workspace = models.OneToOneField(Workspace, models.DB_CASCADE, null=True, related_name="account")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_subject"),)


class SignIn(models.Model):
    """One signed-in browser. The provider's tokens stay in its cookie."""

    digest = models.CharField(max_length=64, primary_key=True)
    account = models.ForeignKey(Account, models.DB_CASCADE, related_name="sign_ins")
    expires_at = models.DateTimeField()
    renewals = models.PositiveIntegerField(default=0)
    renewed_at = models.DateTimeField()
