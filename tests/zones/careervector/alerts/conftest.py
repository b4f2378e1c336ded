import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.mirror import mirror  # noqa: F401
from zones.careervector.alerts.following import follow
from zones.careervector.alerts.models import AlertClock
from zones.careervector.alerts.sending import send_due


class Alerts:
    """One workspace's alerts over the API."""

    def __init__(self, api):
        self.api = api

    def call(self, method, path="", body=None, status=200):
        response = getattr(self.api, method)(f"/api/v1/workspace/alerts{path}", body)
        assert response.status_code == status, response.content
        return response.json() if response.content else None

    def save(self, q="nurse", **fields):
        return self.call("post", "", {"search": {"q": q}, **fields}, 201)

    def titles(self):
        return sorted(found["role"]["title"] for found in self.call("get", "/roles")["found"])

    def add(self, kind, address, status=201):
        return self.call("post", "/channels", {"kind": kind, "address": address}, status)

    def channel(self):
        return self.call("get")["channels"][0]


class Workers:
    """The two tasks, on a clock that tests move."""

    ahead = timedelta()

    @property
    def now(self):
        return timezone.now() + self.ahead

    def run(self, **waited):
        """After a time in which they kept looking."""
        self.ahead += timedelta(**waited)
        AlertClock.objects.update(looked_at=self.now)
        self.wake()

    def wake(self, **slept):
        self.ahead += timedelta(**slept)
        follow(now=self.now)
        send_due(now=self.now)


@pytest.fixture
def alerts(api):
    return Alerts(api)


@pytest.fixture
def other_alerts(open_workspace):
    return lambda: Alerts(open_workspace().api)


@pytest.fixture
def workers(databases):
    return Workers()


@pytest.fixture
def hook(alerts, mirror):  # noqa: F811
    """Adds a JSON webhook, and gives a function for the bodies that it was sent."""
    mirror.serve("hooks.example/in")
    alerts.add("json", "https://hooks.example/in")
    return lambda: [json.loads(request.body) for request in mirror.requests]


@pytest.fixture
def outbox(settings, mailoutbox):
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    return mailoutbox


@pytest.fixture
def confirmed(alerts, outbox):
    alerts.add("email", "robin@example.org")
    assert Client().post(re.search(r"/w/alerts/confirm/\S+", outbox.pop().body)[0]).status_code == 200
