"""Both ends of the slow lane, for a person's edge or an observer's."""

from copy import copy

from django.utils import timezone

from seam import dispatch
from seam.edge import outbox, participants, slow_lane
from seam.edge.models import Grant
from seam.messages.lanes import Acknowledge
from zones.careervector.workspaces.models import EDGE
from zones.core.lanes.accepting import accept
from zones.core.lanes.models import StoredFact
from zones.core.lanes.operations import Round

ROLES = [f"{number:016x}" for number in range(1, 4)]
worker = dispatch.Caller("facts_worker", "careervector")
eraser = dispatch.Caller("erasure_worker", "careervector")


def wire_observers(monkeypatch):
    """The same tables and handlers, serving observers."""
    edge = copy(EDGE)
    edge.noun, edge.key_prefix = "observer", "ok"
    monkeypatch.setattr(dispatch, "_routes", dict(dispatch._routes))
    for request, handler in slow_lane.handlers(edge).items():
        dispatch.register(edge.alias, request, handler)
    return edge


def join(edge=EDGE):
    """A participant who has been shown ROLES."""
    now = timezone.now()
    participant, _ = participants.create(edge, now=now)
    grant(participant)
    return participant


def grant(participant):
    rows = [EDGE.table(Grant)(participant=participant, role_id=role, granted_at=timezone.now()) for role in ROLES]
    EDGE.rows(Grant).bulk_create(rows)


def record(participant, *bodies, now=None):
    return outbox.record(EDGE, participant, *bodies, now=now or timezone.now())


def key_of(participant):
    return participant.keys.latest("epoch").value


def store(batch, stream):
    """Gives the acknowledgement to send."""
    return Acknowledge(batch.lease, *accept(batch.noun, stream, batch.facts, now=timezone.now()))


def run():
    finished = Round().run()
    assert finished.failures == []
    return finished.done


def held():
    return set(StoredFact.objects.filter(undone=False).values_list("stream", "role_id"))
