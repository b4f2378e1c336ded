from functools import cached_property

from django.contrib.postgres.fields import ArrayField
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
    tags = ArrayField(models.CharField(max_length=100), default=list, blank=True, help_text="With commas between.")
    due_at = models.DateTimeField("next sweep", default=timezone.now)
    delta_due_at = models.DateTimeField("next delta pass", null=True)
    tried_at = models.DateTimeField("last tried", null=True)
    listed_at = models.DateTimeField("last answered", null=True)
    first_completed_at = models.DateTimeField("first complete sweep", null=True)  # what it found was not new then
    completed_at = models.DateTimeField("last complete sweep", null=True)
    unreached_at = models.DateTimeField(null=True)  # set if the last try got no connection
    retired_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    misses = models.PositiveIntegerField(default=0)  # sweeps that found no such board since it last answered
    problem = models.TextField(blank=True, default="")  # of the last run
    doubted = models.JSONField(default=dict)  # by ad key: how many sweeps in a row an ad of a mass drop was missing
    validator = models.TextField(default="")  # the ETag or date of a listing whose ads are all stored
    settled = models.BooleanField(default=False)  # and that listing holds every open ad, so a sweep may use it too
    stated = models.JSONField(default=dict)  # the percentage of open ads with a "place", "pay" and "date"

    class Meta:
        constraints = (models.UniqueConstraint("platform", Lower("token"), name="one_board_per_token"),)

    def __str__(self) -> str:
        return f"{self.platform}/{self.token}"


class Observation(models.Model):
    """A stretch during which complete sweeps of a board kept coming: from its first sweep to its latest."""

    board = models.ForeignKey(Board, on_delete=models.CASCADE, related_name="observations")
    start = models.DateTimeField()
    end = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.start:%Y-%m-%d} to {self.end:%Y-%m-%d}"


class Run(models.Model):
    """One pass over one board."""

    class Lane(models.TextChoices):
        SWEEP = "sweep", "Full sweep"
        DELTA = "delta", "Delta pass"

    class State(models.TextChoices):
        RUNNING = "running"
        COMPLETE = "complete"
        PARTIAL = "partial"
        FAILED = "failed"

    board = models.ForeignKey(Board, on_delete=models.CASCADE, related_name="runs")
    lane = models.CharField(max_length=5, choices=Lane)
    state = models.CharField(max_length=8, choices=State, default=State.RUNNING)
    started_at = models.DateTimeField("started")
    ended_at = models.DateTimeField("ended", null=True)
    cancelled = models.BooleanField(default=False)
    resumed = models.PositiveSmallIntegerField(default=0)  # times that its worker died
    total = models.PositiveIntegerField(default=0)  # postings, as far as is known
    done = models.PositiveIntegerField(default=0)
    new = models.PositiveIntegerField(default=0)
    changed = models.PositiveIntegerField(default=0)
    closed = models.PositiveIntegerField(default=0)
    problem = models.TextField(blank=True, default="")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["board"], condition=models.Q(state="running"), name="one_run_per_board"),
        )

    def __str__(self) -> str:
        return f"{self.get_lane_display()} of {self.board}"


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
        OPTED_OUT = "opted_out", "Its employer asked not to be listed"

    board = models.ForeignKey(Board, null=True, on_delete=models.PROTECT, related_name="ads", db_index=False)
    dataset = models.ForeignKey(Dataset, null=True, on_delete=models.PROTECT, related_name="ads", db_index=False)
    key = models.CharField(max_length=32)  # names the ad within its origin
    title = models.TextField()
    content_hash = models.BigIntegerField()
    mark = models.BigIntegerField(null=True)  # of its row in the board's list; while it holds, nothing is fetched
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
