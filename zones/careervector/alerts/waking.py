"""After a laptop's sleep, boards are caught up with one by one. Messages wait for that, so that one digest goes out."""

from datetime import datetime, timedelta

from zones.careervector.alerts.models import AlertClock

TICK = timedelta(minutes=1)  # noting every look would make each a write
GAP = timedelta(minutes=15)
QUIET = timedelta(minutes=2)
LONGEST_HOLD = timedelta(minutes=30)


def note_look(*, busy: bool, now: datetime) -> None:
    """`busy` says that the look met changes."""
    clock = AlertClock.objects.get_or_create(pk=1, defaults={"looked_at": now, "woke_at": now, "hold_until": now})[0]
    if now - clock.looked_at > GAP:
        clock.woke_at, clock.hold_until = now, now + QUIET
    elif busy and now < clock.hold_until:
        clock.hold_until = min(now + QUIET, clock.woke_at + LONGEST_HOLD)
    elif now - clock.looked_at < TICK:
        return
    clock.looked_at = now
    clock.save()


def is_catching_up(now: datetime) -> bool:
    return not AlertClock.objects.filter(looked_at__gte=now - GAP, hold_until__lte=now).exists()


def has_run_since(since: datetime, now: datetime) -> bool:
    """Whether the site has been running, without a gap, from then until now."""
    return AlertClock.objects.filter(looked_at__gte=now - GAP, woke_at__lte=since).exists()
