from datetime import datetime, timedelta
from uuid import uuid4

import msgspec
from django.db import models

from seam.messages.search import Search
from zones.careervector.alerts.types import MAX_NAME
from zones.careervector.feeds import PrivateFeed
from zones.careervector.workspaces.models import Workspace

DAY = timedelta(days=1)


class Alert(models.Model):
    """A saved search or a followed company."""

    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="alerts")
    kind = models.CharField(max_length=10)  # a `types.AlertKind`
    name = models.CharField(max_length=MAX_NAME)
    search_json = models.TextField()
    key = models.CharField(max_length=36)  # equal for equal searches
    pace = models.CharField(max_length=10)  # a `types.Pace`
    cursor = models.BigIntegerField(db_index=True)  # how far it has followed the publication log
    # Ids, with spaces between, of older roles that are no news to it. Null if the search found too many to tell.
    known = models.TextField(null=True)  # noqa: DJ001
    problem = models.TextField(blank=True)
    paid_until = models.DateTimeField()  # counts only on a site with plans
    created_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=("workspace", "key"), name="one_alert_a_search"),)

    def __str__(self) -> str:
        return f"Alert {self.pk}"

    @property
    def search(self) -> Search:
        return msgspec.json.decode(self.search_json, type=Search)


class Hit(models.Model):
    """A role that a workspace has been told of."""

    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="hits")
    alerts = models.ManyToManyField(Alert, through="FoundBy", related_name="hits")
    role_id = models.CharField(max_length=16)  # as it was found
    current_role_id = models.CharField(max_length=16, db_index=True)  # after merges
    found_at = models.DateTimeField(db_index=True)
    unread = models.BooleanField(default=True)
    duplicate = models.BooleanField(default=False)  # merged into another hit; kept in case it splits off again
    unlisted = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("workspace", "role_id"), name="one_hit_a_role"),)
        indexes = (models.Index(fields=("workspace",), condition=models.Q(unread=True), name="unread_hits"),)

    def __str__(self) -> str:
        return f"Hit {self.pk}"


class FoundBy(models.Model):
    """Spelt out, since Django's own link table would not leave deleting to the database."""

    hit = models.ForeignKey(Hit, models.DB_CASCADE, related_name="+", db_index=False)
    alert = models.ForeignKey(Alert, models.DB_CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=("hit", "alert"), name="one_link_a_hit_and_alert"),)


class Channel(models.Model):
    """An email address or a webhook."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    workspace = models.ForeignKey(Workspace, models.DB_CASCADE, related_name="channels")
    kind = models.CharField(max_length=10)  # a `types.ChannelKind`
    address = models.TextField()
    created_at = models.DateTimeField()
    confirmed_at = models.DateTimeField(null=True)  # until then, nothing is queued for it
    not_before = models.DateTimeField()  # a sender's lease, a retry's wait, or the pause between messages
    attempts = models.PositiveSmallIntegerField(default=0)  # begun since the last success
    last_error = models.TextField(blank=True)
    last_sent_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Channel {self.pk}"

    def next_digest_at(self, now: datetime) -> datetime:
        """At the time of day when it was added: we know no time zone, but its owner was awake then."""
        return now + DAY - (now - self.created_at) % DAY


class Unsent(models.Model):
    """A hit that a channel is still owed."""

    channel = models.ForeignKey(Channel, models.DB_CASCADE, related_name="unsent")
    hit = models.ForeignKey(Hit, models.DB_CASCADE, related_name="unsent")
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Unsent {self.pk}"


class AlertFeed(PrivateFeed):
    PATH = "/w/alerts/feed/{}.atom"

    def __str__(self) -> str:
        return "Alert feed"


class AlertClock(models.Model):
    """One row, by which a gap in the looks is noticed."""

    looked_at = models.DateTimeField()
    woke_at = models.DateTimeField()
    hold_until = models.DateTimeField()

    def __str__(self) -> str:
        return "Alert clock"


class AskedMessage(models.Model):
    """A confirmation, a test or a warning, kept until a day after `at`. Deleting a workspace resets no count."""

    key = models.CharField(max_length=64, db_index=True)  # a keyed hash
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Asked message {self.pk}"
