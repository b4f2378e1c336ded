"""Sending what is due: all that a channel is owed goes in one message."""

import logging
import time
import traceback
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db.models import F, Min, QuerySet

from seam.messages.base import Unavailable, content_id
from zones.careervector.alerts import mail, plans, waking, webhooks
from zones.careervector.alerts.digests import WARN_AGAIN_AFTER, Digest, NotSent, deletion_warning, digest_of
from zones.careervector.alerts.models import AskedMessage, Channel, Unsent
from zones.careervector.alerts.types import MAX_ATTEMPTS
from zones.careervector.privacy.types import ABANDONED_AFTER, WARNED_FOR
from zones.careervector.workspaces.models import EDGE

log = logging.getLogger(__name__)

FIRST_WAIT = timedelta(minutes=2)  # longer than a message can take
LONGEST_WAIT = timedelta(hours=6)
PAUSE = timedelta(minutes=1)
PAUSE_AFTER_BACKLOG = timedelta(hours=1)
INTERRUPTED = "The last message was interrupted, and may not have arrived."


def send_due(*, now: datetime) -> None:
    started = time.monotonic()
    if not Unsent.objects.filter(due_at__lte=now).exists() or waking.is_catching_up(now):
        return
    at = now
    while channel := _claim(at):
        _serve(channel, at)
        at = now + timedelta(seconds=time.monotonic() - started)  # a lease must not begin in the past


def warn_of_deletions(*, now: datetime) -> None:
    """Whoever only reads alerts never sees the notice in the workspace."""
    idle = _working().filter(workspace__last_active_at__lt=now - ABANDONED_AFTER + WARNED_FOR)
    for channel in idle.select_related("workspace"):
        if warning := deletion_warning(channel.workspace, now=now):
            _warn(channel, warning, now)


def warn_of_pauses(*, now: datetime) -> None:
    """Nor may someone who still pays lose their alerts unawares."""
    if plans.has_plans():
        channels = _working().annotate(until=Min("workspace__alerts__paid_until"))
        for channel in channels.filter(until__gt=now, until__lte=now + plans.WARNED_FOR):
            _warn(channel, Digest(channel.until.isoformat(), 0, pause=channel.until.date()), now)


def _working() -> QuerySet[Channel]:
    return Channel.objects.exclude(confirmed_at=None).filter(attempts__lt=MAX_ATTEMPTS)


def _warn(channel: Channel, warning: Digest, now: datetime) -> None:
    """Once for each id. A failed warning is tried again."""
    key = content_id("msg", channel.id, warning.id)
    if not AskedMessage.objects.filter(key=key).exists():
        with suppress(NotSent):
            deliver(channel, replace(warning, id=key))
            AskedMessage.objects.create(key=key, at=now + WARN_AGAIN_AFTER)  # remembered until then


def deliver(channel: Channel, digest: Digest) -> None:
    if channel.kind == "email":
        mail.send_digest(channel, digest)
    else:
        webhooks.post(channel.kind, channel.address, digest)


@EDGE.atomic()
def _claim(now: datetime) -> Channel | None:
    """The attempt is counted before it is made, so after a crash it is tried again, though not for ever."""
    owed = Unsent.objects.filter(due_at__lte=now).values("channel")
    ready = Channel.objects.filter(id__in=owed, not_before__lte=now, attempts__lt=MAX_ATTEMPTS)
    channel = ready.select_for_update(skip_locked=True, no_key=True).order_by("attempts", "not_before").first()
    if channel:
        channel.not_before = now + min(FIRST_WAIT * 2**channel.attempts, LONGEST_WAIT)
        channel.attempts += 1
        if channel.attempts > 1:
            channel.last_error = channel.last_error or INTERRUPTED
        channel.save(update_fields=["not_before", "attempts", "last_error"])
    return channel


def _serve(channel: Channel, now: datetime) -> None:
    row = Channel.objects.filter(id=channel.id)
    hit_ids = list(channel.unsent.filter(due_at__lte=now).values_list("hit_id", flat=True))
    try:
        digest = digest_of(channel, hit_ids)
        if digest.lines:
            deliver(channel, digest)
    except Unavailable:  # no fault of the channel's
        row.filter(attempts__gt=0).update(attempts=F("attempts") - 1, not_before=now + PAUSE)
    except NotSent as failure:
        row.update(
            last_error=str(failure),
            attempts=MAX_ATTEMPTS if failure.final else channel.attempts,
            not_before=max(channel.not_before, now + min(failure.wait, LONGEST_WAIT)),
        )
    except Exception as error:  # one channel must not hold up the rest, and the error's text may quote its address
        log.error("An alert was not sent:\n%s%s", "".join(traceback.format_tb(error.__traceback__)), type(error))
        row.update(last_error="The message could not be sent, because of a fault on this site.")
    else:
        _settle(channel, hit_ids, digest, now)


@EDGE.atomic()
def _settle(channel: Channel, hit_ids: list[int], digest: Digest, now: datetime) -> None:
    row = Channel.objects.filter(id=channel.id)
    if digest.lines:
        pause = PAUSE_AFTER_BACKLOG if digest.is_backlog(now.date()) else PAUSE
        row.update(attempts=0, last_error="", last_sent_at=now, not_before=now + pause)
    else:
        row.update(attempts=0, not_before=now)
    channel.unsent.filter(hit_id__in=hit_ids).delete()
