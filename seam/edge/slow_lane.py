"""An edge's answers to Core's workers. In a zone's handlers.py: `HANDLERS = handlers(EDGE)`."""

from typing import Any

from django.utils import timezone

from seam.dispatch import Handlers
from seam.edge import aggregates, claims, deliveries, erasure
from seam.edge.tables import Edge
from seam.messages import lanes


def handlers(edge: Edge[Any]) -> Handlers:
    return {
        lanes.GetBacklog: lambda _: claims.backlog(edge),
        lanes.Claim: lambda request: claims.claim(edge, request, now=timezone.now()),
        lanes.Acknowledge: lambda request: claims.acknowledge(edge, request, now=timezone.now()),
        lanes.GetErasures: lambda request: erasure.pending(edge, request.limit),
        lanes.ConfirmErasures: lambda request: erasure.confirm(edge, request.receipts, now=timezone.now()),
        lanes.GetReleases: lambda _: aggregates.pending(edge, now=timezone.now()),
        lanes.ConfirmRelease: lambda request: aggregates.confirm(edge, request.week),
        lanes.Deliver: lambda request: deliveries.receive(edge, request, now=timezone.now()),
    }
