"""Alerts and channels in an export. An import sends nothing until each address is confirmed or tested again."""

from typing import Annotated, Any

from django.utils import timezone
from msgspec import Meta, Struct

from zones.careervector.alerts import channels, operations, queries
from zones.careervector.alerts.types import MAX_ALERTS, MAX_CHANNELS, NewAlert, NewChannel, SavedAlert
from zones.careervector.workspaces.models import Workspace


class AlertsPart(Struct, forbid_unknown_fields=True):
    alerts: Annotated[list[NewAlert], Meta(max_length=MAX_ALERTS)] = []
    channels: Annotated[list[NewChannel], Meta(max_length=MAX_CHANNELS)] = []


Part = AlertsPart


def export(workspace: Workspace) -> Part:
    addresses: Any = workspace.channels.order_by("created_at", "address").values_list("kind", "address")
    return Part(list(map(_portable, queries.alerts(workspace))), [NewChannel(*row) for row in addresses])


def _portable(alert: SavedAlert) -> NewAlert:
    if alert.kind == "company":
        return NewAlert(company=alert.search["company"][0], name=alert.name, pace=alert.pace)
    return NewAlert(search=alert.search, name=alert.name, pace=alert.pace)


def restore(workspace: Workspace, part: Part) -> None:
    for alert in part.alerts:
        operations.store_alert(workspace, alert, now=timezone.now())
    for channel in part.channels:
        channels.store_channel(workspace, channel, confirmed=False, now=timezone.now())
