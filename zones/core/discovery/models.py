from django.db import models
from django.utils import timezone


class Lead(models.Model):
    """An employer whose board is wanted. Nothing here says who asked."""

    class State(models.TextChoices):
        QUEUED = "queued", "Queued"
        FOUND = "found", "Found"
        REVIEW = "review", "In review"
        MISSED = "missed", "Not found"
        FAILED = "failed", "Could not be checked"
        DECLINED = "declined", "Declined"

    key = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=200, blank=True, default="")
    address = models.TextField(blank=True, default="")  # of its site or its board
    tags = models.JSONField(default=list)
    public = models.BooleanField("asked for by a visitor", default=False)  # and not yet by the operator
    asked = models.PositiveIntegerField("times asked for", default=0)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    note = models.TextField("outcome", blank=True, default="")
    failures = models.PositiveSmallIntegerField(default=0)  # in a row
    created_at = models.DateTimeField("added", default=timezone.now)
    due_at = models.DateTimeField("next search", null=True, db_index=True)
    swept_at = models.DateTimeField("last searched", null=True)

    class Meta:
        verbose_name = "employer search"
        verbose_name_plural = "employer searches"

    def __str__(self) -> str:
        return self.name or self.address


class BoardReview(models.Model):
    """Something that only the operator can decide."""

    class Reason(models.TextChoices):
        OTHER_NAME = "other_name", "Under another employer's name"
        OUTSIDE = "outside", "Outside the known platforms"
        REQUEST = "request", "Asked for, but not found"

    lead = models.ForeignKey(Lead, on_delete=models.CASCADE, related_name="reviews", verbose_name="looked for")
    reason = models.CharField(max_length=10, choices=Reason)
    url = models.TextField("address", blank=True, default="")
    stated_name = models.TextField("name on the board", blank=True, default="")
    example = models.TextField("a job on it", blank=True, default="")
    created_at = models.DateTimeField("added", default=timezone.now)
    decided_at = models.DateTimeField(null=True)  # the row stays, so that the same question is not asked again

    class Meta:
        verbose_name = "board to review"
        verbose_name_plural = "boards to review"

    def __str__(self) -> str:
        return self.url or str(self.lead)

    @property
    def was_read(self) -> bool:
        """A visitor's request is about a page that has not been fetched."""
        return bool(self.example or self.stated_name)


class ProbeMiss(models.Model):
    """A token that had no board, or an empty one, when it was last tried."""

    platform = models.CharField(max_length=30)
    token = models.CharField(max_length=300)
    missed_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["token", "platform"], name="one_miss_per_token"),)

    def __str__(self) -> str:
        return f"{self.platform}/{self.token}"
