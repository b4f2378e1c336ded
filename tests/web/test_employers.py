from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from seam import dispatch
from seam.messages.base import Invalid
from tests.support.simulator import simulator  # noqa: F401
from tests.support.workspaces import Person
from web.employers import what_crosses
from zones.core.capture import queries
from zones.core.capture.fleet import capture_due
from zones.core.capture.models import Board
from zones.core.search.follower import publish_and_index

JOB = "https://jobs.lever.co/acme/100001"


@pytest.fixture
def acme(db, simulator):  # noqa: F811
    return simulator.add_board("lever", "Acme", jobs=2)


def work():
    capture_due()
    publish_and_index()


def ask(client, text):
    return client.post("/api/v1/employers/ask", {"text": text}, content_type="application/json")


@pytest.mark.parametrize(
    ("typed", "crosses"),
    [
        ("  Blue   Kettle ", "Blue Kettle"),
        (f"Robin, look at {JOB}?utm_source=x&email=robin@mail.example#robin soon", JOB),
        ("acme.example/careers;jsessionid=9?gh_jid=7&token=secret", "https://acme.example/careers?gh_jid=7"),
        ("https://robin:secret@acme.example/jobs", "https://acme.example/jobs"),
    ],
)
def test_only_the_name_or_the_bare_address_crosses(typed, crosses):
    assert what_crosses(typed) == crosses


@given(st.sampled_from(["", "https://", "a.b/"]), st.text())
def test_any_text_is_refused_or_settles(start, text):
    with suppress(Invalid):
        assert what_crosses(once := what_crosses(start + text)).rstrip("/") == once.rstrip("/")


def test_an_observer_pastes_a_job_and_gets_its_role(acme, client):
    assert ask(client, JOB).json()["state"] == "reading"
    work()
    assert ask(client, JOB).json()["role_id"] and not client.cookies
    assert [ask(client, text).json()["state"] for text in (JOB + "9", "ACME", acme.url)] == ["absent", "found", "found"]


def test_a_job_newer_than_our_copy_brings_a_delta_pass(acme, client):
    ask(client, acme.url)
    work()
    newer = f"{acme.url}/{acme.add().id}"
    Board.objects.update(**dict.fromkeys(("tried_at", "listed_at"), timezone.now() - timedelta(minutes=30)))
    assert ask(client, newer).json()["state"] == "reading"
    work()
    assert ask(client, newer).json()["state"] == "found"


def test_another_host_waits_for_the_operator(acme, client, simulator):  # noqa: F811
    assert "waits for whoever runs this site" in client.post("/ask", {"text": "https://fig.example/jobs/7"}).text
    work()
    assert not Board.objects.exists() and not simulator.requests


def test_asking_is_refused_from_other_sites_with_bad_text_and_past_its_limit(db, client):
    assert client.post("/ask", {"text": "Fig"}, HTTP_ORIGIN="https://other.example").status_code == 403
    assert {ask(client, text).status_code for text in ("", "a" * 3000, "robin@mail.example", "https://[", 7)} == {400}
    assert [ask(client, "Fig").status_code for _ in range(21)] == [200] * 20 + [429]


def test_a_seeker_tracks_a_job_by_its_link_and_core_learns_only_the_link(acme, monkeypatch):
    person, crossed, deliver = Person.in_process(), [], dispatch.deliver
    monkeypatch.setattr(dispatch, "deliver", lambda *call: crossed.append(call[3:]) or deliver(*call))
    assert "being read" in person.http.post("/w/ask", data={"text": f"{JOB}?utm_campaign=robin"}).text
    assert crossed == [("corpus.ask", b"\x81\xa4text\xd9!" + JOB.encode())]
    work()
    page = person.http.post("/w/ask", data={"text": JOB, "looks": "1"}).headers["Location"]
    again = person.http.post("/api/v1/workspace/tracker/addresses", json={"text": JOB}).json()
    assert page == f"/w/tracker/jobs/{again['job_id']}" and acme.jobs["100001"].title in person.page(page)


def test_pages_show_the_datas_age(acme, client, monkeypatch):
    monkeypatch.setattr(queries, "_recent_state", queries._state)
    ask(client, acme.url)
    assert "job boards: 0 of 1" in client.get("/").text
    work()
    assert "Job boards checked" in (fresh := client.get("/").text) and "may have closed" not in fresh
    Board.objects.update(listed_at=timezone.now() - timedelta(days=3))
    assert "last checked 3\N{NO-BREAK SPACE}days ago" in client.get("/").text
