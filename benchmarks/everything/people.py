"""A workspace and an observer's session, each as full as is asked for."""

from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from itertools import cycle, islice
from typing import Any

import httpx
from django.utils import timezone

from benchmarks.everything.calls import Call, send
from seam.edge.participants import open_link
from zones.careervector.alerts.models import FoundBy, Hit
from zones.careervector.workspaces.access import DOOR
from zones.core.lanes.operations import Round

RESUME = """Robin Vale
Senior Data Engineer
Berlin, Germany

Experience
Data Engineer, 2019 to today. I build pipelines with Airflow, dbt and Spark on AWS, and mentor two colleagues.

Skills
Python, SQL, PostgreSQL, Snowflake, Docker, Kubernetes, Terraform, Git, Tableau, Excel, statistics, project management
"""
PROFILE = {"titles": ["Data Engineer", "Software Engineer", "Analyst"], "places": ["Berlin", "United States"]}
VIEWS = ("/?", "/market?", "/market/pay?", "/market/skills?", "/market/trends?")
LATER_STAGES = ("screening", "interview", "rejected", "no_reply", "offer")


class Holder:
    """Whoever holds a token. What it sends is not timed."""

    COOKIE = API = ""

    def __init__(self, http: httpx.Client, token: str) -> None:
        self.http, self.token = http, token
        self.headers = {"Authorization": f"Bearer {token}", "Cookie": f"{self.COOKIE}={token}"}

    def send(self, method: str, path: str = "", body: object = None) -> httpx.Response:
        return send(self.http, Call(method, f"{self.API}/{path}".rstrip("/"), self.headers, {"json": body}))[0]

    def get(self, path: str = "") -> Any:
        return self.send("GET", path).json()

    def post(self, path: str, **body: object) -> Any:
        response = self.send("POST", path, body)
        return response.json() if response.content else None

    def delete(self) -> str:
        """Gives the ticket of the deletion."""
        return self.send("DELETE").headers["Location"].rpartition("/")[2]


class Seeker(Holder):
    COOKIE, API = "workspace", "/api/v1/workspace"

    @classmethod
    def new(cls, http: httpx.Client, export: bytes = b"") -> Seeker:
        options = {"files": {"file": export}} if export else {}
        seeker = cls(
            http, send(http, Call("POST", f"{cls.API}s{'/import' * bool(export)}", {}, options))[0].json()["token"]
        )
        send(http, Call("POST", "/w/settings/link-saved", seeker.headers))
        return seeker

    @cached_property
    def workspace(self) -> Any:
        link = open_link(DOOR.edge, self.token, now=timezone.now())
        assert link, "the workspace is gone"
        return link.participant

    @cached_property
    def jobs(self) -> list[str]:
        return list(self.workspace.jobs.order_by("id").values_list("key", flat=True))

    @cached_property
    def resume(self) -> int:
        return int(self.workspace.resumes.latest("id").id)

    def fill(self, roles: Sequence[str], searches: Sequence[str], jobs: int) -> None:
        """`jobs` of the roles are tracked, and alerts have found the rest. Other lists are as long, up to a cap."""
        self.send("PATCH", "profile", PROFILE)
        for number in range(min(jobs, 5)):
            self.post("resumes", text=RESUME, name=f"Version {number}")
            self.post("links", label=f"Device {number}")
        for number, role in enumerate(roles[:jobs]):
            self._track(number, role)
        for role in self.post("searches", limit=min(jobs, 100))["roles"]:
            self.post("radar/feedback", role_id=role["id"], kind="dismissed")
        for number, role_id in enumerate(roles[: min(jobs, 200)]):
            self.post("mutes", **({"kind": "role", "value": role_id} if number % 20 else _word(number)))
        self._add_alerts(searches[: min(jobs, 20)], roles[jobs:])
        Round().run()

    def _track(self, number: int, role_id: str) -> None:
        """Two in three are applied to, one in three has gone further, and one in eight has a reminder."""
        today = timezone.now().date()
        applied = {"stage": "applied", "on": str(today - timedelta(days=number % 200))} if number % 3 else {}
        job = self.post("tracker/jobs", role_id=role_id, notes=f"Call back about opening {number}.", **applied)["job"]
        if number % 3 == 1:
            self.post(f"tracker/jobs/{job['id']}/steps", stage=LATER_STAGES[number % len(LATER_STAGES)])
        if number % 8 == 0:
            self.post(
                f"tracker/jobs/{job['id']}/reminders", on=str(today + timedelta(days=number % 30 - 5)), text="Ask"
            )

    def _add_alerts(self, searches: Sequence[str], found: Sequence[str]) -> None:
        queries = (httpx.QueryParams(search) for search in searches)
        alerts = [self.post("alerts", search={name: query.get_list(name) for name in query})["id"] for query in queries]
        hits = Hit.objects.bulk_create(
            Hit(workspace=self.workspace, role_id=role, current_role_id=role, found_at=timezone.now()) for role in found
        )
        FoundBy.objects.bulk_create(FoundBy(hit_id=hit.id, alert_id=alert) for hit, alert in zip(hits, cycle(alerts)))


def _word(number: int) -> dict[str, str]:
    words = ("commission", "night shift", "unpaid", "gambling", "crypto")
    return {"kind": "word", "value": words[number // 20 % len(words)]}


class Observer(Holder):
    COOKIE, API = "observer", "/api/v1/session"

    @classmethod
    def new(cls, http: httpx.Client) -> Observer:
        return cls(
            http, send(http, Call("POST", f"{cls.API}s", {}, {"json": {"address": "/market"}}))[0].json()["token"]
        )

    @cached_property
    def kept(self) -> Any:
        return self.get()

    def fill(self, searches: Sequence[str], views: int) -> None:
        for page, search in islice(zip(cycle(VIEWS), searches), views):
            self.share(self.freeze(self.post("views", address=page + search)["id"]))

    def freeze(self, view: int) -> str:
        return str(self.post(f"views/{view}/copies")["result_id"])

    def share(self, copy: str) -> None:
        self.send("PUT", f"copies/{copy}/grant")
