"""Alerts rest while no plan is known to pay for them. Their cursors move on, so no backlog builds.

The store answers only to a person's own token, so a plan is known for a while after each visit, and no longer.
"""

from datetime import datetime, timedelta

from django.conf import settings

from zones.careervector.workspaces.models import Workspace

TRUSTED_FOR = timedelta(days=35)  # a month's plan, and a few days to renew it
WARNED_FOR = timedelta(days=7)
PAUSED = "Your plan does not include alerts. Once it does, open the Account page and this one goes on."


def has_plans() -> bool:
    return bool(settings.IDENTITY and settings.IDENTITY.store)


def follow_plan(workspace: Workspace, *, has_alerts: bool, now: datetime) -> None:
    if has_alerts:
        until = now + TRUSTED_FOR
        workspace.alerts.filter(paid_until__lt=until - timedelta(days=1)).update(paid_until=until)
    else:
        workspace.alerts.filter(paid_until__gt=now).update(paid_until=now)


def is_paused(paid_until: datetime, now: datetime) -> bool:
    return paid_until <= now and has_plans()
