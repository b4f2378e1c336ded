"""The stages of an application, and the order in which they stand."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import date

from zones.careervector.tracker.types import Stage, Status, Step, Tab

LABELS: dict[Status, str] = {
    "saved": "Saved", "applied": "Applied", "screening": "Screening", "interview": "Interview", "offer": "Offer",
    "accepted": "Accepted", "rejected": "Rejected", "withdrawn": "Withdrawn", "no_reply": "No reply",
}  # fmt: skip
PATH: tuple[Stage, ...] = ("applied", "screening", "interview", "offer", "accepted")
ENDS: tuple[Stage, ...] = ("accepted", "rejected", "withdrawn", "no_reply")
_TABS: dict[Status, Tab] = {
    "saved": "favourites", "applied": "applied", "screening": "screening", "interview": "interview", "offer": "offer",
}  # fmt: skip


def tab_of(status: Status) -> Tab:
    return _TABS.get(status, "ended")


def new_step(stage: Stage, on: date | None, today: date) -> Step:
    return Step(secrets.token_hex(4), stage, on, today)


def in_order(steps: Iterable[Step]) -> list[Step]:
    """Applying comes first, and the rest by day. A step with no day keeps its place.

    An appointment counts from when it was entered, so that a rejection before it still ends the application.
    """
    listed = sorted(steps, key=lambda step: step.stage != "applied")
    movable = [place for place, step in enumerate(listed) if step.on and step.stage != "applied"]
    by_day = sorted((listed[place] for place in movable), key=lambda step: min(step.on or date.max, step.recorded))
    for place, step in zip(movable, by_day, strict=True):
        listed[place] = step
    return listed


def status_of(steps: Sequence[Step]) -> Status:
    return steps[-1].stage if steps else "saved"


def has_applied(steps: Sequence[Step]) -> bool:
    """Any later stage implies it, but one can lose interest without ever applying."""
    return any(step.stage != "withdrawn" for step in steps)


def day_of(steps: Sequence[Step], stage: Stage) -> date | None:
    return next((step.on for step in steps if step.stage == stage and step.on), None)
