import io
from dataclasses import replace

import pytest
from django.db import OperationalError

from seam import dispatch
from tests.support.corpus import ad, publish, search

ROOT = "/api/v1/workspace/tracker"
TEXT = "We need Python and PostgreSQL to run the billing service.\nYou will join the weekly on-call rota."


class Tracker:
    """The tracker's API, as a client uses it."""

    def __init__(self, api):
        self.api = api

    def call(self, method, path, body=None, status=200):
        response = getattr(self.api, method)(f"{ROOT}/{path}", body)
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    def add(self, **fields):
        return self.call("post", "jobs", fields, 201)["job"]

    def jobs(self, **query):
        return self.call("get", "jobs", query)["jobs"]

    def step(self, job, stage, **fields):
        return self.call("post", f"jobs/{job['id']}/steps", {"stage": stage, **fields})["job"]

    def csv(self):
        return self.api.get(f"{ROOT}/export").content

    def load(self, content, name="jobs.csv", **fields):
        file = io.BytesIO(content.encode() if isinstance(content, str) else content)
        file.name = name
        return self.api.post(f"{ROOT}/import", {"file": file, **fields}, format="multipart").json()


@pytest.fixture
def tracker(api):
    return Tracker(api)


@pytest.fixture
def other_tracker(open_workspace):
    return Tracker(open_workspace().api)


@pytest.fixture
def post_role(databases):
    """Publishes one ad, or a new form of it, and gives its role's card."""

    def post(title="Billing Engineer", text=TEXT, **fields):
        stated = {"company": "Fig & Fern", "source": "board", "source_id": "1", "url": "https://fig.example/jobs/1"}
        publish(ad(title, text, **stated | fields))
        return next(role for role in search(filters={"status": "all"}).roles if role.title == title)

    return post


@pytest.fixture
def stop_core(monkeypatch):
    def fail(request):
        raise OperationalError

    def stop():
        routes = {key: replace(route, handler=fail) for key, route in dispatch._routes.items()}
        monkeypatch.setattr(dispatch, "_routes", routes)
        return monkeypatch.undo

    return stop
