from functools import cached_property

from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone

from zones.core.packing import unpack
from zones.core.reading.types import RawAd, Reading


class Origin(models.Model):
    """Where ads come from."""

    neighbours = models.JSONField(default=dict, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    removing = models.BooleanField(default=False, editable=False)  # it is deleted once its ads are withdrawn

    class Meta:
        abstract = True


class Board(Origin):
    platform = models.CharField(max_length=30)
    token = models.CharField(max_length=300)
    company = models.ForeignKey("core.Company", null=True, blank=True, on_delete=models.SET_NULL, related_name="boards")
    paused = models.BooleanField(default=False, help_text="A paused board is not captured. Its ads stay as they are.")
    due_at = models.DateTimeField("next capture", default=timezone.now)
    tried_at = models.DateTimeField("last tried", null=True)
    completed_at = models.DateTimeField("last complete read", null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    problem = models.TextField(blank=True, default="")  # of the last capture

    class Meta:
        constraints = (models.UniqueConstraint("platform", Lower("token"), name="one_board_per_token"),)

    def __str__(self) -> str:
        return f"{self.platform}/{self.token}"


class Dataset(Origin):
    name = models.CharField(max_length=200, unique=True)
    imported_at = models.DateTimeField("last imported", null=True)

    def __str__(self) -> str:
        return self.name


class Ad(models.Model):
    class Closure(models.TextChoices):
        REMOVED = "removed", "Taken off its board"
        EXPIRED = "expired", "Past its stated expiry"
        STALE = "stale", "Not imported again for 30 days"
        RETIRED = "retired", "Its board is gone"

    board = models.ForeignKey(Board, null=True, on_delete=models.PROTECT, related_name="ads", db_index=False)
    dataset = models.ForeignKey(Dataset, null=True, on_delete=models.PROTECT, related_name="ads", db_index=False)
    key = models.CharField(max_length=32)  # names the ad within its origin
    title = models.TextField()
    content_hash = models.BigIntegerField()
    text_hash = models.BigIntegerField(db_index=True)  # finds a reading of the same text
    url_hash = models.BigIntegerField(null=True, db_index=True)
    packed_raw = models.BinaryField()
    packed_reading = models.BinaryField()
    read_with = models.TextField()  # each step's version
    first_seen = models.DateTimeField()
    last_seen = models.DateTimeField()
    revised_at = models.DateTimeField()
    expires_at = models.DateTimeField(null=True)
    closed_at = models.DateTimeField(null=True)
    closure = models.CharField(max_length=10, choices=Closure, blank=True, db_default="")
    role = models.ForeignKey("core.Role", null=True, on_delete=models.PROTECT, related_name="ads")
    # Why the publisher must look at this ad again; it clears the mark.
    pending = models.CharField(max_length=10, null=True, choices=[(why, why) for why in ("capture", "backfill")])  # noqa: DJ001
    withdrawn = models.BooleanField(db_default=False)  # the publisher takes it out of its role and deletes it

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["board", "key"], condition=models.Q(board__isnull=False), name="one_ad_per_board_key"
            ),
            models.UniqueConstraint(
                fields=["dataset", "key"], condition=models.Q(dataset__isnull=False), name="one_ad_per_dataset_key"
            ),
        )
        indexes = (
            models.Index(fields=["id"], condition=models.Q(pending__isnull=False), name="pending_ads"),
            models.Index(
                fields=["expires_at"], condition=models.Q(closed_at=None, expires_at__isnull=False), name="expiring_ads"
            ),
        )

    def __str__(self) -> str:
        return self.title

    @cached_property
    def raw(self) -> RawAd:
        return unpack(self.packed_raw, RawAd)

    @cached_property
    def reading(self) -> Reading:
        return unpack(self.packed_reading, Reading)


class Revision(models.Model):
    """An ad as it was before its source changed it."""

    ad = models.ForeignKey(Ad, on_delete=models.CASCADE, related_name="revisions")
    packed_raw = models.BinaryField()
    packed_reading = models.BinaryField()
    replaced_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Ad {self.ad_id} until {self.replaced_at:%Y-%m-%d}"
