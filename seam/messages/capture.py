"""How fresh the corpus is, and asking for more of it. None of these requests carries a key."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta

from seam.messages.base import Message, Request
from seam.messages.roles import RoleCard

MAX_ASKED = 2000

Text = Annotated[str, Meta(max_length=MAX_ASKED)]
State = Literal["found", "reading", "absent", "unreadable", "queued", "review", "declined"]


class CaptureState(Message, frozen=True):
    boards: int  # those that are captured
    unread: int  # of those, still waiting for the end of their first run
    failing: int
    checked_at: datetime | None  # half of the boards have answered since
    imported_at: datetime | None


class GetCaptureState(Request[CaptureState], frozen=True):
    operation = "corpus.capture_state"
    exact: bool = False  # otherwise it may be a few seconds old


class Sought(Message, frozen=True):
    """What became of an employer or a job that was asked for."""

    state: State
    role: RoleCard | None = None  # for a job's address
    company: str | None = None
    company_id: str | None = None


class AskForEmployer(Request[Sought], frozen=True):
    """A name, or an address without its tracking parameters. Core keeps the name or the board, never the job."""

    operation = "corpus.ask"
    writes = True
    text: Text


class FindAsked(Request[Sought | None], frozen=True):
    """As `AskForEmployer`, but it only looks. `None` if no board is known for it yet."""

    operation = "corpus.find_asked"
    text: Text
