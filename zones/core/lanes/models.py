"""What Core knows of participants, and the lane's own state. No table here refers to the corpus."""

from django.db import models


class Participant(models.Model):
    """Accepting, recommending and erasing all lock this row. Erasure empties every table that refers to it."""

    id = models.CharField(primary_key=True, max_length=64)  # the first key that it was known by
    key = models.CharField(max_length=64)  # the newest, under which lists are delivered
    noun = models.CharField(max_length=8)
    due = models.DateTimeField(null=True)  # since when a person's facts have waited for the recommender
    erased_at = models.DateTimeField(null=True)  # the tombstone

    class Meta:
        indexes = (models.Index(fields=("due",), condition=models.Q(due__isnull=False), name="participant_due"),)
        constraints = (
            models.CheckConstraint(
                condition=models.Q(due=None) | models.Q(noun="person", erased_at=None), name="only_persons_are_due"
            ),
        )


class Alias(models.Model):
    """Every key of a participant. It outlives erasure, so that a late fact meets the tombstone."""

    key = models.CharField(primary_key=True, max_length=64)
    participant = models.ForeignKey(Participant, on_delete=models.PROTECT, related_name="aliases")


class StoredFact(models.Model):
    """The newest fact for each participant, stream and role."""

    participant = models.ForeignKey(Participant, on_delete=models.CASCADE, related_name="facts", db_index=False)
    stream = models.CharField(max_length=10)
    role_id = models.CharField(max_length=16)  # empty for a profile
    undone = models.BooleanField()
    sequence = models.BigIntegerField()
    at = models.DateTimeField()
    profile = models.BinaryField(null=True)  # a Profile, as JSON

    class Meta:
        constraints = (models.UniqueConstraint(fields=("participant", "stream", "role_id"), name="one_newest_fact"),)


class Quarantined(models.Model):
    id = models.CharField(primary_key=True, max_length=64)  # names the claim's id, key and bytes together
    participant = models.ForeignKey(Participant, null=True, on_delete=models.CASCADE, related_name="+")
    noun = models.CharField(max_length=8)
    stream = models.CharField(max_length=10)
    fact_id = models.CharField(max_length=64)
    key = models.CharField(max_length=64)
    body = models.BinaryField()
    reason = models.TextField()
    received_at = models.DateTimeField()

    class Meta:
        verbose_name = "quarantined fact"

    def __str__(self) -> str:
        return self.fact_id


class Receipt(models.Model):
    """What became of one claim, written in the transaction that stored it."""

    noun = models.CharField(max_length=8)
    stream = models.CharField(max_length=10)
    applied = models.IntegerField()
    ignored = models.IntegerField()  # repeated, superseded, past retention, or for an erased key
    quarantined = models.IntegerField()
    received_at = models.DateTimeField()

    class Meta:
        verbose_name = "lane receipt"


class Lag(models.Model):
    """What the worker last found waiting at an edge. The console reads this, since no operator may call an edge."""

    noun = models.CharField(max_length=8)
    stream = models.CharField(max_length=10)  # or "erasure"
    waiting = models.IntegerField()
    oldest = models.DateTimeField(null=True)
    cursor = models.BigIntegerField(null=True)
    checked_at = models.DateTimeField()

    class Meta:
        verbose_name = verbose_name_plural = "lane lag"
        constraints = (models.UniqueConstraint(fields=("noun", "stream"), name="one_lag"),)


class Interest(models.Model):
    """One cell of an edge's anonymous release."""

    noun = models.CharField(max_length=8)
    week = models.DateField()  # its Monday
    role_id = models.CharField(max_length=16, db_index=True)
    measure = models.CharField(max_length=12)
    count = models.IntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("noun", "week", "role_id", "measure"), name="one_cell"),)
