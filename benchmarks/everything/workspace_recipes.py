"""CareerVector's pages and API. The functions make a row in the spare workspace, for a recipe to change or delete."""

from typing import Any

from django.utils import timezone

from benchmarks.everything.people import PROFILE, RESUME, Seeker
from benchmarks.everything.recipes import STRANGER, Ask, Make, recipes
from benchmarks.everything.world import World
from zones.careervector.alerts import channels, mail
from zones.careervector.alerts.types import NewChannel

API = "/api/v1/workspace"
JOB = f"{API}/tracker/jobs/<job_id>"
REMINDER = {"on": "2040-05-06", "text": "Ask for news"}
PASTED = {"text": RESUME, "name": "Pasted"}


def any_job(w: World) -> str:
    return w.any(w.spare.jobs)


def new_job(w: World) -> str:
    """By hand, since a role that is drawn may be among the tracked jobs that other recipes use."""
    return str(w.spare.post("tracker/jobs", title=w.role().title)["job"]["id"])


def new_step(w: World) -> tuple[str, str]:
    job = w.spare.post("tracker/jobs", title=w.role().title, stage="applied")["job"]
    return job["id"], job["steps"][0]["id"]


def new_reminder(w: World) -> int:
    return int(w.spare.post(f"tracker/jobs/{new_job(w)}/reminders", **REMINDER)["reminders"][0]["id"])


def new_mute(w: World) -> int:
    return int(w.spare.post("mutes", **a_mute(w))["id"])


def a_mute(w: World) -> dict[str, str]:
    return {"kind": "role", "value": w.role().id}


def shown_role(w: World) -> str:
    return str(w.any(w.spare.post("searches", facets="none")["roles"] or [{"id": w.role().id}])["id"])


def with_room(w: World) -> Seeker:
    """The spare workspace, without the résumés, alerts and channels that recipes have added to it."""
    workspace = w.spare.workspace
    for resume in workspace.resumes.filter(id__gt=w.spare.resume):
        w.spare.send("DELETE", f"resumes/{resume.id}")
    workspace.alerts.filter(name="Timed").delete()
    workspace.channels.all().delete()
    return w.spare


def job_query(w: World) -> dict[str, str]:
    sort = w.each(["recent", "match", "company", "title", "applied", "pay"])
    return {"sort": sort, "tab": w.any(["all", "all", "applied", "favourites"]), "q": w.any(["", "", "engineer"])}


def _new_alert(w: World) -> int:
    return int(with_room(w).post("alerts", search=w.search() | {"max_years": 59}, name="Timed")["id"])


def _webhook(w: World) -> dict[str, Any]:
    with_room(w)
    return {"kind": "json", "address": f"https://hooks.example/{w.number()}"}


def _channel(w: World) -> Any:
    return channels.store_channel(w.spare.workspace, NewChannel(**_webhook(w)), confirmed=True, now=timezone.now())


def _mail_link(purpose: mail.Purpose) -> Make:
    return lambda w: Ask(mail.link(_channel(w), purpose).rpartition("/")[2], by=STRANGER, status=200)


def _feed(path: str) -> Make:
    return lambda w: Ask(w.seeker.post(path)["url"].rpartition("/")[2].rpartition(".")[0], by=STRANGER)


def _learning_off(w: World) -> Seeker:
    w.spare.send("PUT", "privacy/learning", {"on": False})
    return w.spare


def _dismissed(w: World) -> str:
    w.spare.post("radar/feedback", role_id=(role := shown_role(w)), kind="dismissed")
    return role


_READS: dict[str, Make] = {
    "GET /w/search | GET /w/search.csv": lambda w: Ask(params=w.search()),
    "GET /w/search: by match": lambda w: Ask(params=w.search() | {"sort": "match"}),
    "GET /w/search/profile": lambda w: Ask(status=302),
    f"POST {API}/searches": lambda w: Ask(json=w.search(), by=w.seeker),
    f"POST {API}/searches: by the profile": lambda w: Ask(json={"profile": True, "page": w.turn + 1}, by=w.seeker),
    f"GET /w/search/why-not | GET {API}/why-not": lambda w: Ask(params={"url": w.role().ads[0].url}),
    f"GET /w/roles/<role_id> | GET {API}/roles/<role_id>": lambda w: Ask(w.role().id),
    f"GET /w/tracker | GET {API}/tracker/jobs": lambda w: Ask(params=job_query(w)),
    f"GET /w/tracker/jobs/<job_id> | GET {JOB}": lambda w: Ask(w.any(w.seeker.jobs)),
    "GET /w/calendar/<token>.ics": _feed("tracker/calendar"),
    "GET /w/alerts/feed/<token>.atom": _feed("alerts/feed"),
    f"GET /w/resumes/<resume_id> | GET {API}/resumes/<resume_id> | GET {API}/resumes/<resume_id>/proposal": lambda w: (
        Ask(w.seeker.resume)
    ),
    "GET /w/resumes/<resume_id>/skills": lambda w: Ask(w.seeker.resume, params={"typed": w.any(w.prefixes)}),
    f"GET /w/learn | GET {API}/learn": lambda w: Ask(params={"threshold": w.any([25, 50, 75])}),
    f"GET /w/learn/<skill> | GET {API}/learn/<skill>": lambda w: Ask(w.any(["java", "kafka", "react", "linux"])),
}
_TRACKER: dict[str, Make] = {
    "POST /w/tracker": lambda w: Ask(),
    "POST /w/tracker/add": lambda w: Ask(data={"title": w.role().title, "company": w.role().company}),
    "POST /w/tracker/roles/<role_id>": lambda w: Ask(
        w.role().id, data={"action": "save"}, by=w.spare.headers | {"HX-Request": "true"}, status=200
    ),
    "POST /w/tracker/jobs/<job_id>": lambda w: Ask(any_job(w), data={"action": "edit", "notes": "Called."}),
    "POST /w/tracker/reminders": lambda w: Ask(data={"action": "issue"}, status=200),
    "POST /w/tracker/reminders/<reminder_id>": lambda w: Ask(new_reminder(w), data={"action": "done"}),
    f"POST {API}/tracker/jobs": lambda w: Ask(json={"role_id": w.role().id}),
    f"PATCH {JOB}": lambda w: Ask(any_job(w), json={"notes": "Called."}),
    f"DELETE {JOB}": lambda w: Ask(new_job(w)),
    f"POST {JOB}/steps": lambda w: Ask(any_job(w), json={"stage": "interview"}),
    f"PUT {JOB}/steps/<step_id>": lambda w: Ask(*new_step(w), json={"stage": "screening"}),
    f"DELETE {JOB}/steps/<step_id>": lambda w: Ask(*new_step(w)),
    f"DELETE {JOB}/news": lambda w: Ask(any_job(w)),
    f"POST {JOB}/reminders": lambda w: Ask(any_job(w), json=REMINDER),
    f"PATCH {API}/tracker/reminders/<reminder_id>": lambda w: Ask(new_reminder(w), json={"done": True}),
    f"DELETE {API}/tracker/reminders/<reminder_id>": lambda w: Ask(new_reminder(w)),
    f"POST {API}/tracker/calendar | DELETE {API}/tracker/calendar": lambda w: Ask(),
}
_RESUMES: dict[str, Make] = {
    "POST /w/resumes": lambda w: Ask(files={"file": ("resume.txt", RESUME)}, by=with_room(w)),
    f"POST {API}/resumes": lambda w: Ask(json=PASTED, by=with_room(w)),
    "POST /w/resumes/<resume_id>": lambda w: Ask(w.spare.resume, data={"activate": "1"}),
    f"PATCH {API}/resumes/<resume_id>": lambda w: Ask(w.spare.resume, json={"name": f"Version {w.number()}"}),
    f"DELETE {API}/resumes/<resume_id>": lambda w: Ask(with_room(w).post("resumes", **PASTED)["id"]),
    "POST /w/resumes/<resume_id>/skills": lambda w: Ask(w.spare.resume, data={"typed": w.skill()}),
    f"POST {API}/resumes/<resume_id>/skills": lambda w: Ask(w.spare.resume, json={"add": [w.skill()]}),
    "POST /w/resumes/<resume_id>/profile": lambda w: Ask(w.spare.resume, data={"seniority": "senior"}),
}
_ALERTS: dict[str, Make] = {
    "POST /w/alerts": lambda w: Ask(data={"search": w.any(w.searches[:30])}, by=with_room(w)),
    f"POST {API}/alerts": lambda w: Ask(json={"company": w.role().company_id, "name": "Timed"}, by=with_room(w)),
    "POST /w/alerts/<alert_id>": lambda w: Ask(_new_alert(w), data={"pace": "daily"}),
    f"PATCH {API}/alerts/<id>": lambda w: Ask(_new_alert(w), json={"pace": "daily"}),
    f"POST /w/alerts/<alert_id>/delete | DELETE {API}/alerts/<id>": lambda w: Ask(_new_alert(w)),
    f"POST /w/alerts/read | POST {API}/alerts/feed | DELETE {API}/alerts/feed": lambda w: Ask(),
    f"POST {API}/alerts/read": lambda w: Ask(json={}),
    "POST /w/alerts/settings": lambda w: Ask(data={"feed": "issue"}, status=200),
    f"POST /w/alerts/channels/<channel_id>/remove | DELETE {API}/alerts/channels/<id>": lambda w: Ask(_channel(w).id),
    "GET /w/alerts/confirm/<token> | POST /w/alerts/confirm/<token>": _mail_link("confirm"),
    "GET /w/alerts/unsubscribe/<token> | POST /w/alerts/unsubscribe/<token>": _mail_link("unsubscribe"),
}
_WORKSPACE: dict[str, Make] = {
    "POST /w/profile": lambda w: Ask(data={"titles": "Data Engineer", "km": w.turn + 10, "pay_currency": "EUR"}),
    f"PUT {API}/profile | PATCH {API}/profile": lambda w: Ask(json=PROFILE | {"km": w.turn + 10}),
    "POST /w/mutes": lambda w: Ask(data=a_mute(w)),
    f"POST {API}/mutes": lambda w: Ask(json=a_mute(w)),
    f"POST /w/mutes/<mute_id>/undo | DELETE {API}/mutes/<id>": lambda w: Ask(new_mute(w)),
    "POST /w/radar/<role_id>/<kind>": lambda w: Ask(shown_role(w), w.each(["dismissed", "saved", "picked"])),
    "POST /w/radar/<role_id>/<kind>/undo": lambda w: Ask(_dismissed(w), "dismissed"),
    f"POST {API}/radar/feedback": lambda w: Ask(json={"role_id": shown_role(w), "kind": "applied"}),
    "POST /w/settings/link-saved | POST /w/settings/leave": lambda w: Ask(),
    "POST /w/open": lambda w: Ask(data={"link": w.seeker.token}, by=STRANGER),
}
# Each is rate-limited, or adds a row of which a workspace may have few.
_RATIONED: dict[str, Make] = {
    "POST /w/settings": lambda w: Ask(data={"label": "Phone"}, status=200),
    f"POST {API}/links": lambda w: Ask(json={"label": "Phone"}),
    f"POST /w/settings/links/<link_id>/revoke | DELETE {API}/links/<id>": lambda w: Ask(w.spare.post("links")["id"]),
    f"POST {API}/alerts/channels": lambda w: Ask(json=_webhook(w)),
    f"POST /w/new | POST {API}s": lambda w: Ask(by=STRANGER),
    "GET /w/deleted/<ticket> | GET /api/v1/deletions/<ticket>": lambda w: Ask(Seeker.new(w.http).delete()),
}
# Each handles a whole workspace. They come last, since some leave work for the slow lane.
_WHOLE: dict[str, Make] = {
    f"GET /w/settings/export | GET {API}/export": lambda w: Ask(),
    f"POST /w/tracker/import | POST {API}/tracker/import": lambda w: Ask(
        files={"file": ("jobs.csv", w.spreadsheet)}, by=Seeker.new(w.http), status=200
    ),
    f"POST /w/privacy/key | POST {API}/privacy/keys": lambda w: Ask(),
    "POST /w/privacy/learning": lambda w: Ask(data={"learning": "on"}, by=_learning_off(w)),
    f"PUT {API}/privacy/learning": lambda w: Ask(json={"on": True}, by=_learning_off(w)),
    f"POST /w/import | POST {API}s/import": lambda w: Ask(files={"file": ("export.json", w.export)}, by=STRANGER),
    "POST /w/settings/delete": lambda w: Ask(data={"sure": "1"}, by=Seeker.new(w.http, w.export)),
    f"DELETE {API}": lambda w: Ask(by=Seeker.new(w.http, w.export)),
}

RECIPES = [*recipes(_READS | _TRACKER | _RESUMES | _ALERTS | _WORKSPACE), *recipes(_RATIONED, most=5)]
WHOLE = recipes(_WHOLE, most=2)
