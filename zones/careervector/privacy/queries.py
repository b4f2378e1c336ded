from datetime import datetime
from typing import Any

import msgspec

from seam.edge import erasure
from seam.edge.lane_models import Outgoing, Standing
from seam.edge.models import Key
from zones.careervector.privacy.types import ABANDONED_AFTER, Privacy, Pseudonym, SharedFact
from zones.careervector.workspaces.models import EDGE, Workspace

PAGE = 50


def privacy(workspace: Workspace, *, page: int = 1, now: datetime) -> Privacy:
    keys = [Pseudonym(key.value, key.epoch, key.created_at) for key in EDGE.rows(Key, workspace).order_by("-epoch")]
    standing = EDGE.rows(Standing, workspace).first()
    facts = EDGE.rows(Outgoing, workspace).order_by("-id")
    return Privacy(
        learning=bool(keys),
        keys=keys,
        replacing_key=facts.filter(role_id="", stream="rotation", state="waiting").exists(),
        erasure=erasure.progress(EDGE, standing.ticket) if standing else None,
        kept_until=now + ABANDONED_AFTER,  # asking is a visit
        total=facts.count(),
        facts=[_shared(row) for row in facts[(page - 1) * PAGE : page * PAGE]],
    )


def _shared(row: Outgoing) -> SharedFact:
    state: Any = "sent" if row.state == "waiting" and row.leased_until else row.state
    fact = msgspec.json.decode(row.body)
    return SharedFact(row.fact_id, row.stream, row.role_id or None, row.undone, row.at, state, fact)
