import socket

import pytest
from django.db import OperationalError, connections
from django.urls import path

from config.db.base import DatabaseWrapper
from config.logs import PrivateFormatter
from zones.careervector.alerts import tasks


def failing(request, word):
    raise ValueError(word + request.GET["q"])


urlpatterns = [path("fail/<str:word>", failing)]


@pytest.mark.urls(__name__)
def test_a_crash_is_logged_by_its_route_and_frames_alone(client, caplog):
    client.raise_request_exception = False
    assert client.get("/fail/marzipan", {"q": "nougat"}).status_code == 500
    logged = "".join(map(PrivateFormatter().format, caplog.records))
    assert "500 on /fail/<str:word>" in logged and "in failing" in logged and "ValueError" in logged
    assert not [word for word in ("marzipan", "nougat", "127.0.0.1") if word in logged]


@pytest.mark.parametrize(
    ("error", "expected"), [(ValueError, "in failing_task"), (OperationalError, "a database is out of reach")]
)
def test_a_task_that_fails_on_a_persons_data_is_logged_without_it(databases, caplog, monkeypatch, error, expected):
    def failing_task(**_):
        raise error("Marzipan".lower())

    monkeypatch.setattr(tasks.following, "follow", failing_task)
    assert tasks.follow_new_roles.apply().failed()
    logged = "".join(map(PrivateFormatter().format, caplog.records))
    assert "follow_new_roles failed" in logged and expected in logged and "marzipan" not in logged


@pytest.mark.parametrize("address", ["/", "/api/v1/roles?q=nurse", "/healthz", "/missing"])
def test_a_public_page_has_no_session_and_sets_no_cookie(databases, client, address):
    response = client.get(address)
    assert not response.cookies
    assert not hasattr(response.wsgi_request, "session")


def test_health_names_the_store_that_is_out_of_reach(databases, client, settings, tmp_path):
    assert client.get("/healthz").json()["status"] == "ok"
    settings.REDIS_URL = f"unix://{tmp_path}/gone"
    report = client.get("/healthz").json()
    assert report["status"] == "degraded"
    assert [store for store, answers in report["checks"].items() if not answers] == ["redis"]


def test_a_silent_server_is_waited_for_once_and_not_by_every_request(databases, monkeypatch):
    monkeypatch.setattr(DatabaseWrapper, "_silent_until", 0)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        where = {"HOST": "127.0.0.1", "PORT": silent.getsockname()[1], "OPTIONS": {"connect_timeout": 2}}
        database = DatabaseWrapper(connections["core"].settings_dict | where, "core")
        for reason in ("timeout expired", "a moment ago"):
            with pytest.raises(OperationalError, match=reason):
                database.ensure_connection()


@pytest.mark.parametrize("path", ["/api/v1/sessions", "/views/save"])
@pytest.mark.parametrize(("size", "limit"), [(3 << 20, "2.5 MB"), (111 << 20, "100 MB")])
def test_a_request_that_is_too_large_is_refused_unread_with_the_limit(db, client, path, size, limit):
    refused = client.post(path, "a=1", "application/x-www-form-urlencoded", CONTENT_LENGTH=str(size))
    assert (refused.status_code, limit in refused.text) == (400, True)


def test_a_body_in_chunks_is_refused_and_not_taken_for_an_empty_one(client):
    refused = client.generic("POST", "/api/v1/sessions", headers={"Transfer-Encoding": "chunked"})
    assert (refused.status_code, "Content-Length" in refused.text) == (400, True)
