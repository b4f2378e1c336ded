"""What a simulated board holds, and how it misbehaves."""

import random
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from tests.support.mirror import Answer

HTML = {"Content-Type": "text/html; charset=utf-8"}


def _cut_off(answer):
    return Answer(answer.body[: len(answer.body) // 2], headers={"Content-Length": len(answer.body) + 1})


# Each spoils the answer that would have been sent.
FAULTS = {
    "429": lambda _: Answer(b"Too Many Requests", 429, {"Retry-After": "1"}),
    "500": lambda _: Answer(b"Internal Server Error", 500),
    "403": lambda _: Answer(b"Forbidden", 403),
    "404": lambda _: Answer(b"Not Found", 404),
    "html": lambda _: Answer(b"<html><body><h1>Back soon</h1></body></html>", headers=HTML),
    "cut": _cut_off,
    "redirect": lambda _: Answer(status=302, headers={"Location": "https://sign-in.example/"}),
    "blank": lambda _: Answer(b""),
    "empty": None,  # a well-formed answer of a board with no jobs
}

_ROLES = (
    ("Backend Engineer", "Engineering", "Python, PostgreSQL, Docker and Kubernetes"),
    ("Data Analyst", "Data", "SQL, Python, Tableau and Excel"),
    ("Frontend Developer", "Engineering", "TypeScript, React and CSS"),
    ("Registered Nurse", "Care", "patient care, triage and BLS"),
    ("Accountant", "Finance", "IFRS, Excel and SAP"),
    ("Account Executive", "Sales", "Salesforce and negotiation"),
    ("Warehouse Supervisor", "Operations", "inventory management and forklift operation"),
)
_PLACES = (("Austin", "TX", "US"), ("Berlin", "Berlin", "DE"), ("London", "England", "GB"), ("Toronto", "ON", "CA"))


@dataclass(frozen=True)
class Job:
    id: str
    title: str
    description: str
    department: str
    city: str
    region: str
    country: str
    posted: date
    version: int = 0

    @property
    def place(self):
        return f"{self.city}, {self.region}, {self.country}"

    @property
    def stamp(self):
        return f"{self.posted}T09:00:00+00:00"


class Ask(NamedTuple):
    """A request, taken apart."""

    host: str
    path: str
    query: dict
    body: object
    headers: object


@dataclass
class _Fault:
    spoil: object
    times: float
    after: int
    on: str


@dataclass(eq=False)
class Board:
    platform: str
    name: str
    token: str
    url: str
    jobs: dict = field(default_factory=dict)  # by id, oldest first
    gone: bool = False
    capped: bool = True  # Workday and Oracle
    facets: bool = True  # whether a capped board offers a way round
    etags: bool = True  # on the platforms that have them
    latency: float = 0  # seconds, on top of the simulator's
    lists: int = 0  # requests answered
    details: int = 0
    faults: list = field(default_factory=list)
    made: int = 0

    def add(self, **stated):
        self.made += 1
        draw = random.Random(f"{self.token}{self.made}")
        title, department, skills = draw.choice(_ROLES)
        text = (
            f"<p>{self.name} is hiring for team {self.made}.</p><h3>Requirements</h3><p>Experience with {skills}.</p>"
        )
        job = Job(str(100_000 + self.made), title, text, department, *draw.choice(_PLACES), datetime.now(UTC).date())
        job = replace(job, **stated)
        self.jobs[job.id] = job
        return job

    def edit(self, job_id, **changes):
        """Where the list has no text, only a change of title or place shows in it."""
        job = self.jobs[job_id] = replace(self.jobs[job_id], version=self.jobs[job_id].version + 1, **changes)
        return job

    def remove(self, job_id):
        return self.jobs.pop(job_id)

    def fail(self, fault, *, times=1, after=0, on="list"):
        """Spoil `times` "list" or "detail" requests, after `after` good ones. `fault` may also be an Answer."""
        self.faults.append(_Fault(FAULTS[fault] if isinstance(fault, str) else lambda _: fault, times, after, on))

    def heal(self):
        self.faults.clear()

    def next_fault(self, on):
        fault = next((fault for fault in self.faults if fault.on == on and fault.times > 0), None)
        if fault and fault.after:
            fault.after -= 1
            return None
        if fault:
            fault.times -= 1
        return fault

    def newest(self):
        return list(self.jobs.values())[::-1]
