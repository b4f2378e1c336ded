"""Alerts rest while the plan of a workspace's account leaves them out. Their cursors move on, so no backlog builds."""

from uuid import UUID

from django.conf import settings

from zones.careervector.alerts.models import Alert

PAUSED = "Your plan does not include alerts. Once it does, open the Account page and this one goes on."


def follow_plan(workspace_id: UUID, *, has_alerts: bool) -> None:
    alerts = Alert.objects.filter(workspace=workspace_id)
    if has_alerts:
        alerts.filter(problem=PAUSED).update(problem="")
    else:
        alerts.exclude(problem=PAUSED).update(problem=PAUSED)


def is_paused(alert: Alert) -> bool:
    """A site that has given up its store has no plans."""
    return alert.problem == PAUSED and bool(settings.IDENTITY and settings.IDENTITY.store)
