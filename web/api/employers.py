"""The answer to asking for an employer or a job."""

from msgspec import Struct

from seam.messages.capture import Sought, State


class Asked(Struct):
    """found: it is here. reading: its board is about to be read. absent: its board was read, without this job.
    unreadable: its board does not answer. queued: it is being looked for. review: it waits for the operator.
    declined: it will not be added.
    """

    state: State
    role_id: str | None
    company: str | None
    company_id: str | None


def asked(sought: Sought) -> Asked:
    return Asked(sought.state, sought.role.id if sought.role else None, sought.company, sought.company_id)
