from django.db import models


class SignInLink(models.Model):
    """An unused operator sign-in link. Only its digest is kept, and using it deletes it."""

    digest = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField()
