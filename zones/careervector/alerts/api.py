"""Alerts over the API."""

from uuid import UUID

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from web.api.base import Problem
from web.api.parameters import parameter
from web.search.params import Parameters
from zones.careervector.alerts import channels, operations, queries
from zones.careervector.alerts.models import AlertFeed
from zones.careervector.alerts.types import (
    AlertChange,
    AlertChannel,
    AlertFeedAddress,
    AlertsOverview,
    FoundRoles,
    MarkRead,
    NewAlert,
    NewChannel,
    SavedAlert,
)
from zones.careervector.workspaces.access import WorkspaceAPI

IDS = (1, 10**15)


class AlertsAPI(WorkspaceAPI):
    @extend_schema(operation_id="list_alerts", responses={200: AlertsOverview})
    def get(self, request: Request) -> Response:
        """The alerts, the channels, and how many found roles are unread."""
        return Response(queries.overview(self.workspace, now=timezone.now()))

    @extend_schema(
        operation_id="save_alert",
        request=NewAlert,
        responses={201: SavedAlert, 200: SavedAlert, 400: Problem, 503: Problem},
    )
    def post(self, request: Request) -> Response:
        """Save a search or follow a company. One that is saved already is given back unchanged, with 200."""
        alert, created = operations.save_alert(self.workspace, self.body(NewAlert), now=timezone.now())
        return Response(alert, status=201 if created else 200)


class AlertAPI(WorkspaceAPI):
    @extend_schema(
        operation_id="change_alert", request=AlertChange, responses={200: SavedAlert, 400: Problem, 404: Problem}
    )
    def patch(self, request: Request, id: int) -> Response:
        """Rename an alert, or change when it is sent."""
        return Response(operations.change_alert(self.workspace, id, self.body(AlertChange)))

    @extend_schema(operation_id="delete_alert", responses={204: None, 404: Problem})
    def delete(self, request: Request, id: int) -> Response:
        """Delete an alert, with the roles that only it found."""
        operations.delete_alert(self.workspace, id)
        return Response(status=204)


class FoundAPI(WorkspaceAPI):
    @extend_schema(
        operation_id="list_alert_roles",
        parameters=[
            parameter("alert", "Only what this alert found.", "integer", minimum=IDS[0], maximum=IDS[1]),
            parameter("before", "The `next` of the page before.", "integer", minimum=IDS[0], maximum=IDS[1]),
        ],
        responses={200: FoundRoles, 400: Problem, 404: Problem, 503: Problem},
    )
    def get(self, request: Request) -> Response:
        """What the alerts found, the latest first. It marks nothing as read."""
        given = Parameters(request.query_params)
        alert_id, before = given.number("alert", IDS), given.number("before", IDS)
        given.refuse_unknown()
        hits = queries.latest_hits(self.workspace, alert_id=alert_id, before=before)
        return Response(queries.found_roles(self.workspace, hits))


class ReadAPI(WorkspaceAPI):
    @extend_schema(operation_id="mark_alert_roles_read", request=MarkRead, responses={204: None, 400: Problem})
    def post(self, request: Request) -> Response:
        """Mark found roles as read."""
        operations.mark_read(self.workspace, self.body(MarkRead).ids)
        return Response(status=204)


class ChannelsAPI(WorkspaceAPI):
    @extend_schema(operation_id="add_alert_channel", request=NewChannel, responses={201: AlertChannel, 400: Problem})
    def post(self, request: Request) -> Response:
        """Add a webhook, or an email address, which is sent a link to confirm."""
        new = self.body(NewChannel)
        channels.ASKING.spend(request)
        return Response(channels.add_channel(self.workspace, new, now=timezone.now()), status=201)


class ChannelAPI(WorkspaceAPI):
    @extend_schema(operation_id="remove_alert_channel", responses={204: None, 404: Problem})
    def delete(self, request: Request, id: UUID) -> Response:
        """Remove a channel, and forget its address."""
        channels.remove_channel(self.workspace, id)
        return Response(status=204)


class TestAPI(WorkspaceAPI):
    @extend_schema(
        operation_id="test_alert_channel", request=None, responses={200: AlertChannel, 400: Problem, 404: Problem}
    )
    def post(self, request: Request, id: UUID) -> Response:
        """Send a test, or an unconfirmed address its link again. `last_error` is null if it went out."""
        channels.ASKING.spend(request)
        return Response(channels.try_channel(self.workspace, id, now=timezone.now()))


class FeedAPI(WorkspaceAPI):
    @extend_schema(operation_id="issue_alert_feed", request=None, responses={201: AlertFeedAddress})
    def post(self, request: Request) -> Response:
        """Make an address for the Atom feed, and end any other."""
        return Response(AlertFeedAddress(AlertFeed.issue(request, self.workspace, now=timezone.now())), status=201)

    @extend_schema(operation_id="revoke_alert_feed", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the feed's address."""
        AlertFeed.revoke(self.workspace)
        return Response(status=204)
