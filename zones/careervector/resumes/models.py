from django.db import models

from zones.careervector.resumes.types import MAX_NAME_LENGTH
from zones.careervector.workspaces.models import Workspace


class Resume(models.Model):
    """The text of a résumé; its file is not kept. The three lists hold `types.ResumeSkill`."""

    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="resumes")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    text = models.TextField()
    is_active = models.BooleanField(default=False)
    created_at = models.DateTimeField()
    added = models.JSONField(default=list)
    removed = models.JSONField(default=list)
    skills = models.JSONField(default=list)  # those of the text, less `removed`, with `added`
    read_with = models.CharField(max_length=120)  # the versions of the reader and the lexicon that gave `skills`

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["workspace"], condition=models.Q(is_active=True), name="one_active_resume"),
        )
