import logging
from datetime import date, timedelta

import msgspec
import pytest
from django.db import connections
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from icalendar import Calendar

from config.logs import PrivateFormatter
from tests.support.corpus import search
from zones.careervector.resumes.operations import add_resume
from zones.careervector.tracker import operations, portable, queries
from zones.core.capture.datasets import close_expired_ads, remove_dataset
from zones.core.capture.models import Dataset
from zones.core.roles.operations import merge_roles
from zones.core.search.follower import publish_and_index

TODAY = timezone.now().date()
RESUME = "Sam Example\nBackend engineer\nSkills: Python, Docker\nBuilt and ran payment services for six years."


def stages(job):
    return [(step["stage"], step["on"]) for step in job["steps"]]


def news(tracker):
    return {item["kind"]: item["text"] for job in tracker.call("get", "jobs")["with_news"] for item in job["news"]}


def test_stages_stand_by_day_and_can_be_corrected_and_undone(tracker):
    job = tracker.add(title="Baker", stage="applied", on="2026-03-01")
    tracker.step(job, "offer", on="2026-03-20")
    job = tracker.step(job, "interview", on="2026-03-10")
    assert [stage for stage, _ in stages(job)] == ["applied", "interview", "offer"]
    applied, _, offer = (f"jobs/{job['id']}/steps/{step['id']}" for step in job["steps"])
    tracker.call("put", applied, {"stage": "applied", "on": "2026-02-27"})
    job = tracker.call("delete", offer)["job"]
    assert (job["status"], job["applied_on"]) == ("interview", "2026-02-27")
    tracker.call("delete", offer, status=404)


def test_a_rejection_before_a_coming_interview_ends_the_application(tracker):
    job = tracker.add(title="Baker", stage="applied")
    tracker.step(job, "interview", on=str(TODAY + timedelta(days=9)))
    assert tracker.step(job, "rejected")["status"] == "rejected"
    assert [row["id"] for row in tracker.jobs(tab="ended")] == [job["id"]]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " "}, "needs a title"),
        ({"title": "A", "url": "javascript:alert(1)"}, "web address"),
        ({"title": "A", "stage": "applied", "on": "2098-01-01"}, "future"),
        ({"title": "A", "resume_id": 7}, "no such résumé"),
    ],
)
def test_a_bad_job_is_refused_with_its_cause(tracker, fields, cause):
    assert cause in tracker.call("post", "jobs", fields, 400)["detail"]
    assert tracker.jobs() == []


def test_rows_carry_a_match_and_applying_records_the_active_resume(tracker, workspace, post_role):
    role = post_role()
    add_resume(workspace, RESUME, name="Backend", now=timezone.now())
    tracker.add(role_id=role.id, stage="applied")
    tracker.add(title="Baker", notes="Ask Ines")
    best, baker = tracker.jobs(sort="match")
    assert (best["resume"], best["match"]["have"], baker["match"]) == ("Backend", ["Python"], None)
    assert tracker.jobs(tab="applied")[0]["match"] == best["match"]
    assert tracker.jobs(q="INES") == tracker.jobs(tab="favourites") == [baker]
    assert search("baker").total == 0


def test_a_change_of_pay_and_wording_is_told_and_the_copy_stays(tracker, pages, post_role):
    job = tracker.add(role_id=post_role(salary_text="$100,000 a year").id)
    assert news(tracker) == {}
    post_role(text="We need Python and PostgreSQL to run the billing service.", salary_text="$90,000 a year")
    assert news(tracker) == {"pay": "Pay changed from $100,000 a year to $90,000 a year."}
    assert "Pay changed" in pages.get("/w/tracker").text
    tracker.call("delete", f"jobs/{job['id']}/news", status=204)
    detail = tracker.call("get", f"jobs/{job['id']}")
    assert (news(tracker), detail["ad"]["card"]["pay"]["min"]) == ({}, 100_000)
    assert "on-call rota" in detail["removed"][0]


def test_the_ad_is_readable_after_the_role_closes_and_is_gone(tracker, pages, post_role):
    job = tracker.add(role_id=post_role(expires_at=str(TODAY + timedelta(days=1))).id)
    close_expired_ads(now=timezone.now() + timedelta(days=4))
    publish_and_index()
    assert list(news(tracker)) == ["closed"]
    remove_dataset(Dataset.objects.get())
    publish_and_index()
    assert list(news(tracker)) == ["gone"]
    assert "on-call rota" in pages.get(f"/w/tracker/jobs/{job['id']}").text


def test_a_merged_role_keeps_its_one_job(tracker, workspace, post_role):
    first = post_role()
    second = post_role("Ledger Developer", "Keep our books.", source_id="2", url="https://fig.example/jobs/2")
    tracker.add(role_id=second.id, stage="applied")
    merge_roles([first.id, second.id])
    publish_and_index()
    (heir,) = search().roles
    assert heir.id == first.id
    assert "merged" in news(tracker)
    tracker.call("post", "jobs", {"role_id": heir.id}, 200)
    assert queries.marks(workspace, [heir])[heir.id].status == "applied"


def test_a_list_shows_the_saved_mark_as_soon_as_the_role_is_merged(tracker, workspace, post_role):
    first = post_role()
    second = post_role("Ledger Developer", "Keep our books.", source_id="2", url="https://fig.example/jobs/2")
    tracker.add(role_id=second.id)
    assert queries.marks(workspace, [first]) == {}
    merge_roles([first.id, second.id])
    publish_and_index()
    assert queries.marks(workspace, search().roles)[first.id].status == "saved"
    assert workspace.jobs.of_role(first.id).exists()


@pytest.mark.parametrize(
    ("fields", "warned"),
    [
        ({"title": "billing engineer (remote)", "company": "Fig and Fern, Inc."}, True),
        ({"title": "Something", "url": "www.fig.example/jobs/1/?utm_source=x"}, True),
        ({"title": "Billing Engineer", "company": "Other"}, False),
        ({"title": "Billing Engineer", "company": "Fig & Fern", "stage": None}, False),
    ],
)
def test_an_application_under_another_guise_is_a_warning(tracker, workspace, post_role, fields, warned):
    role = post_role()
    tracker.add(**{"stage": "applied", "on": "2026-03-01"} | fields)
    with CaptureQueriesContext(connections["careervector"]) as asked:
        marks = queries.marks(workspace, [role])
    assert len(asked) == 1
    assert (role.id in marks and "on 1 Mar 2026" in marks[role.id].warning) == warned
    assert bool(tracker.add(role_id=role.id)["warning"]) == warned


def test_a_repost_of_a_role_applied_to_is_a_warning(tracker, workspace, post_role):
    role = post_role()
    tracker.add(role_id=role.id, stage="applied")
    assert queries.marks(workspace, [role])[role.id].warning == ""
    assert "repost" in queries.marks(workspace, [msgspec.structs.replace(role, reposts=1)])[role.id].warning


def test_everything_works_with_core_down_and_the_ad_is_frozen_later(tracker, pages, post_role, stop_core):
    role = post_role()
    restart = stop_core()
    form = {"action": "applied", "title": role.title}
    assert "Applied" in pages.post(f"/w/tracker/roles/{role.id}", form, headers={"HX-Request": "true"}).text
    (job,) = tracker.jobs()
    assert tracker.step(job, "interview")["match"] is None
    for path in ("", f"/jobs/{job['id']}", "/funnel", "/reminders", "/export", "/import", "/add"):
        assert pages.get(f"/w/tracker{path}").status_code == 200
    restart()
    operations.follow_roles()
    assert "on-call rota" in tracker.call("get", f"jobs/{job['id']}")["ad"]["document"]["text"]


def test_the_save_button_never_removes_notes(tracker, pages, post_role):
    role = post_role()
    job = tracker.add(role_id=role.id, notes="Keep")
    unsave = (f"/w/tracker/roles/{role.id}", {"action": "unsave", "job": job["id"]})
    pages.post(*unsave)
    assert len(tracker.jobs()) == 1
    tracker.call("patch", f"jobs/{job['id']}", {"notes": ""})
    pages.post(*unsave)
    assert tracker.jobs() == []


def test_marking_a_saved_role_applied_keeps_its_edited_title(tracker, pages, post_role):
    role = post_role()
    tracker.call("patch", f"jobs/{tracker.add(role_id=role.id)['id']}", {"title": "Mine"})
    pages.post(f"/w/tracker/roles/{role.id}", {"action": "applied", "title": role.title})
    assert [(job["title"], job["status"]) for job in tracker.jobs()] == [("Mine", "applied")]


def test_the_schema_describes_the_tracker(pages):
    paths = pages.get("/api/v1/schema").json()["paths"]
    assert "201" in paths["/api/v1/workspace/tracker/jobs"]["post"]["responses"]


def test_due_reminders_stand_on_top_until_done(tracker, pages):
    job = tracker.add(title="<b>Baker</b>")
    for days, text in ((0, "Ring Ines"), (2, "Write")):
        form = {"action": "remind", "on": TODAY + timedelta(days=days), "text": text, "time": "09:30"}
        assert pages.post(f"/w/tracker/jobs/{job['id']}", form).status_code == 302
    (due,) = tracker.call("get", "jobs")["due"]
    page = pages.get("/w/tracker").text
    assert "Ring Ines" in page
    assert "<b>Baker" not in page
    pages.post(f"/w/tracker/reminders/{due['id']}", {"action": "done"})
    assert tracker.call("get", "jobs")["due"] == []


def test_the_calendar_token_reads_the_calendar_alone_until_revoked(tracker, mine, caplog):
    job = tracker.add(title="Baker; nights", notes="Secret")
    tracker.call("post", f"jobs/{job['id']}/reminders", {"on": "2026-05-04", "text": "Ring\nEND:VEVENT"})
    url = tracker.call("post", "calendar", status=201)["url"]
    token, stranger = url.rpartition("/")[2].removesuffix(".ics"), Client()
    body = stranger.get(url).content
    (event,) = Calendar.from_ical(body).walk("VEVENT")
    assert (event["summary"], event["dtstart"].dt) == ("Ring END:VEVENT: Baker; nights", date(2026, 5, 4))
    assert b"Secret" not in body
    assert stranger.get("/api/v1/workspace", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert stranger.get(url.replace(token, mine.token)).status_code == 404
    tracker.call("delete", "calendar", status=204)
    caplog.set_level(logging.WARNING, "django.request")
    logging.getLogger("django.request").addHandler(caplog.handler)
    assert stranger.get(url).status_code == 404
    logging.getLogger("django.request").removeHandler(caplog.handler)
    assert caplog.records
    assert all(token not in PrivateFormatter().format(record) for record in caplog.records)


def test_another_workspace_reaches_nothing(tracker, other_tracker):
    job = tracker.add(title="Baker")
    (reminder,) = tracker.call("post", f"jobs/{job['id']}/reminders", {"on": "2026-05-04"})["reminders"]
    for path in (f"jobs/{job['id']}", f"reminders/{reminder['id']}"):
        other_tracker.call("delete", path, status=404)
    for path in (f"reminders/{reminder['id']}", f"jobs/{job['id']}"):
        tracker.call("delete", path, status=204)


def test_the_funnel_counts_later_stages_for_earlier_ones(tracker):
    jobs = [tracker.add(title=title, stage="applied", on="2026-03-01") for title in "ABCD"]
    tracker.add(title="Never sent", stage="withdrawn")
    tracker.step(jobs[0], "interview", on="2026-03-11")
    tracker.step(jobs[0], "rejected", on="2026-03-12")
    tracker.step(jobs[1], "offer", on="2026-03-21")
    funnel = tracker.call("get", "funnel")
    assert [(row["reached"], row["median_days"]) for row in funnel["stages"]] == [
        (4, None), (2, None), (2, 10), (1, 20), (0, None),
    ]  # fmt: skip
    assert (funnel["waiting"], funnel["replied"], funnel["ended"]["rejected"]) == (2, 2, 1)


def test_an_export_restores_everything_with_its_frozen_ads(tracker, workspace, open_workspace, post_role):
    job = tracker.add(role_id=post_role().id, stage="applied", notes="Two\nlines")
    tracker.call("post", f"jobs/{job['id']}/reminders", {"on": "2026-05-04", "done": True})
    for _ in range(2):
        tracker.add(title="Baker", company="Twins")
    part, fresh = portable.export(workspace), open_workspace().workspace
    for _ in range(2):
        portable.restore(fresh, msgspec.json.decode(msgspec.json.encode(part), type=portable.Part))
    assert part.jobs[0].ad
    assert portable.export(fresh) == part


def test_the_list_asks_as_many_queries_for_many_jobs_as_for_one(tracker, pages):
    counts = []
    for size in (1, 30):
        tracker.load("title,follow up\n" + "".join(f"Job {n},2026-01-01\n" for n in range(size)))
        with CaptureQueriesContext(connections["careervector"]) as asked:
            pages.get("/w/tracker")
        counts.append(len(asked))
    assert counts[0] == counts[1]


def test_what_needs_attention_stands_on_top_and_on_the_start_page(tracker, pages):
    def day(ahead):
        return str(timezone.now().date() + timedelta(days=ahead))

    called, refused, silent = (tracker.add(title=title, stage="applied", on=day(-20)) for title in ("A", "B", "C"))
    tracker.step(called, "screening", on=day(-5))
    for job in (called, refused):
        tracker.step(job, "interview", on=day(3))
    tracker.step(refused, "rejected")
    tracker.call("post", f"jobs/{silent['id']}/reminders", {"on": day(-1)})
    assert [(each["job"], each["stage"]) for each in tracker.call("get", "jobs")["ahead"]] == [("A", "interview")]
    assert pages.get("/w/tracker").text.count("No answer for") == 1
    start = pages.get("/w/").text
    assert all(words in start for words in (f"/w/tracker/jobs/{called['id']}", "1 reminder is due", "2 running"))
