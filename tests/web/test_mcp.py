"""Both MCP servers, through the SDK's own client, which also checks each result against its output schema."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from inspect import Signature

import httpx2
import pytest
from anyio.from_thread import start_blocking_portal
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from tests.support.lanes import run
from tests.support.workspaces import MARKERS, RESUME, Person, use_everything
from tests.web.market import import_ads
from web import private
from web.limits import Limit
from web.mcp.tools import Done, Tool
from zones.careervector.mcp.server import TOOLS as CAREERVECTOR_TOOLS
from zones.careervector.workspaces.models import Workspace
from zones.core.roles.models import Role
from zones.jobcache_app.mcp.tools import TOOLS as JOBCACHE_TOOLS

LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


class Assistant:
    def __init__(self, portal, client):
        self.portal, self.client, self.called = portal, client, set()
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def attempt(self, tool, /, **arguments):
        return self.portal.call(self.client.call_tool, tool, arguments)

    def __call__(self, tool, /, **arguments):
        Draft202012Validator(self.tools[tool].input_schema).validate(arguments)
        result = self.attempt(tool, **arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        self.called.add(tool)
        return result.structured_content

    def refusal(self, tool, /, **arguments):
        result = self.attempt(tool, **arguments)
        assert result.is_error
        return result.content[0].text


@contextmanager
def assistant(client):
    with start_blocking_portal() as portal:
        connection = portal.wrap_async_context_manager(client)
        try:
            yield Assistant(portal, connection.__enter__())
        finally:
            connection.__exit__(None, None, None)  # or its task groups would bury a failed assertion


@pytest.fixture(autouse=True)
def ads(databases, tmp_path):
    import_ads(tmp_path)


@pytest.fixture
def connect(live_server):
    @asynccontextmanager
    async def over_http(product, token, **options):
        async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http:
            transport = streamable_http_client(f"{live_server.url}/mcp/{product}", http_client=http)
            async with Client(transport, **options) as client:
                yield client

    return lambda product, token="none", **options: assistant(over_http(product, token, **options))


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_jobcache_tool_answers_as_the_api_does(connect, client, mode):
    with connect("jobcache", mode=mode) as ask:
        found = ask("search_roles", q="engineer", country=["DE"])
        (role,) = found["roles"]
        assert (
            found["result_id"]
            == client.get("/api/v1/roles?q=engineer&country=DE&limit=10&facets=none&facet_size=10").json()["result_id"]
        )
        assert "facets" not in found and "Python" in role["skills"]
        assert ask("search_roles", facets=["country"], limit=0)["facets"]["country"][0]["count"] == 1
        assert ask("search_roles", have=["Snowflake"], sort="match")["roles"][0]["match"]["have"] == ["Snowflake"]
        assert "text" not in ask("get_role", id=role["id"])
        assert "Kubernetes" in ask("get_role", id=role["id"], text=True)["text"]
        assert ask("similar_roles", id=role["id"])["roles"][0]["title"] == "Data Engineer"
        assert ask("get_company", company="Larkspur Freight")["newest"][0]["id"] == role["id"]
        every = ask.tools["market_figures"].input_schema["properties"]["figures"]["items"]["enum"]
        figures = ask("market_figures", q="engineer", figures=every)
        assert set(figures) == {"summary", *every}
        assert figures["demand"] == client.get("/api/v1/market/skills?q=engineer&limit=10").json()
        assert ask("benchmark_ad", role="https://jobs.example.org/1")["role"]["id"] == role["id"]
        assert ask.called == set(ask.tools)
        assert all(tool.annotations.read_only_hint and tool.description for tool in ask.tools.values())


def test_every_careervector_tool_works_on_the_workspace_of_its_token(connect):
    person = Person.in_process()
    with connect("careervector", person.token) as ask:
        resume = ask("add_resume", text=RESUME)
        assert "Snowflake" in ask("change_skills", resume_id=resume["id"], add=["Snowflake"])["skills"]
        ask("update_profile", titles=["Data Engineer"], min_pay=1)
        ask("update_profile", min_pay=None)
        assert ask("get_profile")["profile"] == person.api("GET", "profile")
        assert (ask("get_profile")["profile"]["titles"], ask("get_profile")["profile"]["min_pay"]) == (
            ["Data Engineer"],
            None,
        )
        best, other = sorted(ask("search_roles", profile=True)["roles"], key=lambda role: role["title"])
        assert set(best["match"]["have"]) == {"SQL", "Snowflake"}
        assert "Kubernetes" in ask("get_role", id=other["id"])["match"]["lack"]
        assert "Kubernetes" in [skill["name"] for skill in ask("skill_gaps", threshold=100)["skills"]]
        run()
        assert ask("get_radar")["roles"][0]["reasons"]
        ask("give_feedback", role_id=other["id"], kind="dismissed")
        assert other["id"] not in [role["id"] for role in ask("get_radar")["roles"]]

        muted = ask("mute", kind="word", value="pastry")
        assert (ask("list_mutes")["mutes"], ask("search_roles", q="chef")["total"]) == ([muted], 0)
        ask("unmute", mute_id=muted["id"])
        assert ask("search_roles", q="chef")["total"] == 1

        job = {"job_id": ask("track_job", role_id=best["id"], stage="applied")["id"]}
        assert ask("edit_job", **job, notes="Ask for Sam")["notes"] == "Ask for Sam"
        step = job | {"step_id": ask("add_step", **job, stage="offer")["steps"][-1]["id"]}
        assert ask("correct_step", **step, stage="interview")["status"] == "interview"
        assert ask("undo_step", **step)["status"] == "applied"
        (reminder,) = ask("add_reminder", **job, on="2031-05-06", time="14:30:00")["reminders"]
        ask("change_reminder", reminder_id=reminder["id"], on="2031-05-07")
        assert ask("list_reminders")["reminders"][0]["on"] == "2031-05-07"
        ask("remove_reminder", reminder_id=reminder["id"])
        ask("dismiss_news", **job)
        assert "patient records" in ask("get_job", **job, text=True)["text"]
        assert ask("get_funnel") == person.api("GET", "tracker/funnel")
        assert ask("list_jobs", tab="applied")["total"] == 1
        ask("remove_job", **job)
        assert person.api("GET", "tracker/jobs")["total"] == 0
        assert ask.called == set(ask.tools)
        assert ask.tools["remove_job"].annotations.destructive_hint


def test_no_tool_shows_or_changes_another_workspace(connect):
    owner = Person.in_process()
    use_everything(owner)
    (job,) = owner.api("GET", "tracker/jobs", params={"tab": "applied"})["jobs"]
    theirs = {
        "job_id": job["id"],
        "step_id": job["steps"][0]["id"],
        "reminder_id": owner.api("GET", "tracker/reminders")["reminders"][0]["id"],
        "mute_id": owner.api("GET", "mutes")["mutes"][0]["id"],
        "resume_id": owner.api("GET", "resumes")["resumes"][0]["id"],
    }
    values = theirs | {"id": job["role_id"], "role_id": job["role_id"], "stage": "offer", "on": "2031-01-01"}
    values |= {"text": "A cook who knows HACCP and bakes bread.", "value": "x"}

    def held():
        return {name: part for name, part in owner.api("GET", "export").items() if name != "exported_at"}

    before, workspace_id = held(), str(Workspace.objects.get().pk)
    with connect("careervector", Person.in_process().token) as ask:
        for name, tool in ask.tools.items():
            values["kind"] = "word" if name == "mute" else "saved"
            arguments = {field: values[field] for field in tool.input_schema["required"]}
            text = ask.attempt(name, **arguments).content[0].text
            assert not any(marker in text.lower() for marker in MARKERS.values()), name
            assert arguments.keys().isdisjoint(theirs) or "no such" in text.lower(), (name, text)
            assert "workspace" in ask.refusal(name, **arguments, workspace=workspace_id)
    assert held() == before
    with connect("careervector", owner.token) as ask:
        assert ask("get_job", job_id=job["id"])["notes"] == MARKERS["note"]


def test_threads_that_serve_two_workspaces_at_once_keep_them_apart(connect):
    first, second = Person.in_process(), Person.in_process()
    with connect("careervector", first.token) as one, connect("careervector", second.token) as two:
        one("update_profile", titles=["Chef"])
        two("update_profile", titles=["Nurse"])
        with ThreadPoolExecutor(6) as threads:
            seen = list(threads.map(lambda ask: ask("get_profile")["profile"]["titles"], [one, two] * 9))
    assert seen == [["Chef"], ["Nurse"]] * 9


def test_a_refusal_is_a_tool_error_that_names_its_cause(connect):
    with connect("jobcache") as ask:
        assert "contry is not a parameter" in ask.refusal("search_roles", contry="DE")
        assert "not “Atlantis”" in ask.refusal("market_figures", country="Atlantis")
        assert "known rate" in ask.refusal("market_figures", figures=["pay"], currency="ZZZ")
        assert "limit" in ask.refusal("search_roles", limit=5_000)
        assert "`id`" in ask.refusal("get_role")
        assert "no such role" in ask.refusal("get_role", id="0" * 16)
        assert "NUL" in ask.refusal("get_company", company="a\0b")
        assert "search_roles" in ask.refusal("search")


@pytest.mark.parametrize("product", ["jobcache", "careervector"])
def test_a_tool_cannot_query_the_database_of_another_zone(connect, monkeypatch, caplog, product):
    def trespass(*context) -> Done:
        return Done(Role.objects.exists())

    trespass.__signature__ = Signature()
    for toolbox in (JOBCACHE_TOOLS, CAREERVECTOR_TOOLS):
        monkeypatch.setitem(toolbox.tools, "trespass", Tool(trespass, "reads"))
    with connect(product, Person.in_process().token) as ask:
        assert ask.refusal("trespass") == "The server failed to answer."
    assert "WrongZone" in caplog.text


def test_the_door_and_the_origin_are_checked_before_anything_is_listed(client, monkeypatch):
    def status(product, **headers):
        response = client.post(f"/mcp/{product}", LISTING, "application/json", headers=ACCEPT | headers)
        assert not response.cookies
        return response.status_code

    bearer = f"Bearer {Person.in_process().token}"
    for product in ("jobcache", "careervector"):
        assert status(product, Authorization=bearer) == 200
        assert status(product, Authorization=bearer, Origin="http://testserver") == 200
        assert status(product, Authorization=bearer, Origin="https://example.org") == 403
    monkeypatch.setattr(private, "GUESSING", Limit("guess", "1/day", "Too many."))
    wrong = f"Bearer {'0' * 48}"
    assert [status("careervector", Authorization=each) for each in ("", wrong, wrong, bearer)] == [401, 401, 429, 200]
    assert client.get("/mcp/jobcache").status_code == 405


def test_a_desktop_client_is_served_over_stdio_until_its_link_is_revoked():
    person = Person.in_process()
    link = person.api("POST", "links")
    environment = os.environ | {"JOBCACHE_TOKEN": link["link"]}
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "config", "mcp", "careervector"], env=environment
    )
    with assistant(Client(command)) as ask:
        ask("track_job", title="Baker")
        assert person.api("GET", "tracker/jobs")["jobs"][0]["title"] == "Baker"
        person.api("DELETE", f"links/{link['id']}")
        assert "opens no workspace" in ask.refusal("list_jobs")


def test_the_site_starts_without_loading_the_sdk():
    code = "import django, sys; django.setup(); import config.urls; sys.exit('mcp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
