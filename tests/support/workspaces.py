"""A person who uses every feature of a workspace with marked text, and CareerVector's routes.

A feature joins the privacy tests by a function under `@step`. The ads are those of `tests.web.market`.
"""

import re
from typing import NamedTuple

import httpx
from django.core.handlers.wsgi import WSGIHandler
from django.views import View

from zones.careervector.urls import urlpatterns
from zones.core.lanes.operations import Round

MARKERS = {
    "résumé text": "zqresumetext",
    "file name": "zqfilename",
    "note": "zqnote",
    "private job": "zqprivatejob",
    "reminder": "zqreminder",
    "link label": "zqlinklabel",
    "alert name": "zqalertname",
    "webhook": "zqwebhook",
}
RESUME = f"Robin Vale\nData Engineer\nBerlin, Germany\n\nSkills\nPython, SQL\n\nI keep {MARKERS['résumé text']} bees."
STEPS = []


class Route(NamedTuple):
    pattern: str
    view: type
    methods: list[str]


def routes():
    def route(entry):
        view = getattr(entry.callback, "view_class", View)
        methods = [name.upper() for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]
        return Route(str(entry.pattern), view, methods or ["GET", "POST"])

    return [route(entry) for entry in urlpatterns]


class Person:
    """One HTTP client with a new workspace's token and cookie. `ids` gathers what its writes were called."""

    def __init__(self, http, run_lanes=lambda: Round().run()):
        self.http, self.ids, self.run_lanes = http, set(), run_lanes
        self.token = http.post("/api/v1/workspaces").json()["token"]
        http.headers.update({"Authorization": f"Bearer {self.token}", "Cookie": f"workspace={self.token}"})

    @classmethod
    def in_process(cls):
        return cls(httpx.Client(transport=httpx.WSGITransport(WSGIHandler()), base_url="http://127.0.0.1"))

    def is_in(self):
        return self.http.get("/api/v1/workspace").is_success

    def api(self, method, path, body=None, **options):
        response = self.http.request(method, f"/api/v1/workspace/{path}", json=body, **options)
        assert response.is_success, (path, response.text)
        if method != "GET" and path != "searches":
            self.ids.update(re.findall(r'"id":"?(\d+|[0-9a-f-]{36}|\w{8,})[",}]', response.text))
        return response.json() if response.content else None

    def page(self, path):
        return self.http.get(path).raise_for_status().text

    def role_id(self, q):
        return self.api("POST", "searches", {"q": q})["roles"][0]["id"]


def step(function):
    STEPS.append(function)
    return function


def use_everything(person):
    for each in STEPS:
        each(person)


@step
def upload_a_resume(person):
    resume = person.api("POST", "resumes", files={"file": (f"{MARKERS['file name']}.txt", RESUME)})
    person.api("GET", f"resumes/{resume['id']}/proposal")
    person.page(f"/w/resumes/{resume['id']}")
    person.http.post("/api/v1/workspace/resumes", files={"file": (f"{MARKERS['file name']}.pdf", f"%PDF-{RESUME}")})


@step
def search_and_mute(person):
    person.api("PATCH", "profile", {"titles": ["Data Engineer"], "places": ["Berlin"]})
    person.api("POST", "mutes", {"kind": "role", "value": person.role_id("pastry")})
    person.api("GET", "why-not", params={"url": "https://jobs.example.org/3"})
    person.page(f"/w/roles/{person.role_id('larkspur')}")


@step
def track_jobs(person):
    for job in ({"role_id": person.role_id("larkspur"), "stage": "applied"}, {"title": MARKERS["private job"]}):
        job_id = person.api("POST", "tracker/jobs", job | {"notes": MARKERS["note"]})["job"]["id"]
        person.page(f"/w/tracker/jobs/{job_id}")
    person.api("POST", f"tracker/jobs/{job_id}/reminders", {"on": "2031-05-06", "text": MARKERS["reminder"]})
    person.api("POST", "tracker/calendar")


@step
def add_a_link(person):
    person.api("POST", "links", {"label": MARKERS["link label"]})


@step
def save_an_alert(person):
    person.api("POST", "alerts", {"search": {"q": "engineer"}, "name": MARKERS["alert name"]})
    person.api("POST", "alerts/channels", {"kind": "json", "address": f"https://{MARKERS['webhook']}.example/in"})
    person.api("POST", "alerts/feed")
    person.page("/w/alerts")


@step
def answer_recommendations(person):
    for kind, role_id in (("picked", person.role_id("tidewater")), ("dismissed", person.role_id("larkspur"))):
        person.api("POST", "radar/feedback", {"role_id": role_id, "kind": kind})
        person.ids.add(role_id)
    person.api("PATCH", "profile", {"places": []})
    person.api("POST", "privacy/keys")
    person.run_lanes()
    assert person.api("GET", "radar")["roles"]
    assert "accepted" in {fact["state"] for fact in person.api("GET", "privacy")["facts"]}
    for path in ("/w/radar", "/w/radar/dismissed", "/w/privacy"):
        person.page(path)
