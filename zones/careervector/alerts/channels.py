"""Adding, confirming, testing and removing channels."""

from datetime import datetime
from uuid import UUID

from django.db import connections
from django.utils.crypto import salted_hmac

from seam.messages.base import Invalid, NotFound
from web.limits import Limit
from web.refusals import TooMany
from zones.careervector.alerts import digests, mail, queries, sending, webhooks
from zones.careervector.alerts.models import DAY, AskedMessage, Channel
from zones.careervector.alerts.types import MAX_CHANNELS, AlertChannel, NewChannel
from zones.careervector.workspaces.models import EDGE, Workspace

ASKING = Limit("alert-asking", "30/minute; 200/day", "Too many messages were asked for from your network.")
CONFIRMATIONS_AN_ADDRESS = 3  # a day, as are the next two
CONFIRMATIONS_A_WORKSPACE = 10
TESTS_A_WORKSPACE = 50


def add_channel(workspace: Workspace, new: NewChannel, *, now: datetime) -> AlertChannel:
    """A webhook works at once. An email address is sent a link to confirm."""
    with EDGE.atomic():
        channel = store_channel(workspace, new, confirmed=new.kind != "email", now=now)
        if new.kind != "email":
            return queries.describe(channel, now=now)
        _count_confirmation(channel, now)
    return _ask_to_confirm(channel, now)


@EDGE.atomic()
def store_channel(workspace: Workspace, new: NewChannel, *, confirmed: bool, now: datetime) -> Channel:
    given = new.address.strip()
    address = mail.checked_address(given) if new.kind == "email" else webhooks.checked_address(new.kind, given)
    EDGE.lock(workspace)
    if workspace.channels.filter(**{"address__iexact" if new.kind == "email" else "address": address}).exists():
        raise Invalid("This address has been added already.")
    if workspace.channels.count() >= MAX_CHANNELS:
        raise Invalid(f"There is room for {MAX_CHANNELS} addresses. Remove one first.")
    return workspace.channels.create(
        kind=new.kind, address=address, created_at=now, not_before=now, confirmed_at=now if confirmed else None
    )


def try_channel(workspace: Workspace, channel_id: UUID, *, now: datetime) -> AlertChannel:
    """Send a test, or to an unconfirmed email address its link again. A test that arrives restarts a channel."""
    channel = _own(workspace, channel_id)
    if channel.kind == "email" and channel.confirmed_at is None:
        _count_confirmation(channel, now)
        return _ask_to_confirm(channel, now)
    _count(f"test {workspace.pk}", TESTS_A_WORKSPACE, "This workspace has sent too many tests today.", now)
    try:
        sending.deliver(channel, digests.trial())
    except digests.NotSent as failure:
        return _note(channel, now, last_error=str(failure))
    restart = {"attempts": 0, "not_before": now} if channel.attempts and channel.last_error else {}
    return _note(channel, now, last_error="", confirmed_at=channel.confirmed_at or now, **restart)


@EDGE.atomic()
def remove_channel(workspace: Workspace, channel_id: UUID) -> None:
    EDGE.lock(workspace)
    _own(workspace, channel_id).delete()


def confirm(channel_id: UUID, *, now: datetime) -> None:
    channel = Channel.objects.filter(id=channel_id)
    if not channel.filter(confirmed_at=None).update(confirmed_at=now, last_error="") and not channel.exists():
        raise NotFound("This address has been removed. Add it again under Alerts in your workspace.")


def unsubscribe(channel_id: UUID) -> None:
    """The address is forgotten. Doing it twice is no error."""
    for channel in Channel.objects.filter(id=channel_id).select_related("workspace"):
        remove_channel(channel.workspace, channel_id)


def _own(workspace: Workspace, channel_id: UUID) -> Channel:
    if (channel := workspace.channels.filter(id=channel_id).first()) is None:
        raise NotFound("There is no such channel.")
    return channel


def _ask_to_confirm(channel: Channel, now: datetime) -> AlertChannel:
    try:
        mail.send_confirmation(channel)
    except digests.NotSent as failure:
        return _note(channel, now, last_error=str(failure))
    return _note(channel, now, last_error="")


def _note(channel: Channel, now: datetime, **fields: object) -> AlertChannel:
    Channel.objects.filter(id=channel.id).update(**fields)
    return queries.describe(_own(channel.workspace, channel.id), now=now)


@EDGE.atomic()
def _count_confirmation(channel: Channel, now: datetime) -> None:
    if not queries.email_available():
        raise Invalid(mail.NOT_SET_UP)
    name, _, domain = channel.address.lower().rpartition("@")
    mailbox = f"{name.partition('+')[0].replace('.', '')}@{domain}"  # tags and dots often lead to one inbox
    problem = "Too many confirmation mails have been sent {} today."
    _count(f"confirm {channel.workspace_id}", CONFIRMATIONS_A_WORKSPACE, problem.format("for this workspace"), now)
    _count(f"mailbox {mailbox}", CONFIRMATIONS_AN_ADDRESS, problem.format("to this address"), now)


@EDGE.atomic()
def _count(what: str, most: int, problem: str, now: datetime) -> None:
    """In Postgres, since these limits protect other people and must hold with Redis down."""
    key = salted_hmac("alerts.asked", what, algorithm="sha256").hexdigest()
    with connections[EDGE.alias].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [int(key[:15], 16)])
    times = list(AskedMessage.objects.filter(key=key, at__gt=now - DAY).values_list("at", flat=True))
    if len(times) >= most:
        raise TooMany(problem, seconds=int((min(times) + DAY - now).total_seconds()) + 1)
    AskedMessage.objects.create(key=key, at=now)
