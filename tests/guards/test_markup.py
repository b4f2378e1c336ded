"""Text from ads and people stays text. Routes come from `benchmarks.everything`, so a new one joins by itself."""

import csv
import io
import json
import re
from contextlib import suppress
from urllib.parse import urlencode

import pytest
from django.core.management import call_command
from django.utils import timezone
from icalendar import Calendar
from lxml import etree
from selectolax.lexbor import LexborHTMLParser

from benchmarks.everything.calls import NotTimed, client, send
from benchmarks.everything.routes import catalogue
from benchmarks.everything.world import World
from tests.support.corpus import ad, publish
from tests.support.mirror import mirror  # noqa: F401
from zones.careervector.alerts import mail, webhooks
from zones.careervector.alerts.digests import digest_of
from zones.careervector.alerts.models import Hit
from zones.core.capture.boards import add_board
from zones.core.capture.models import Board, Run
from zones.core.discovery.models import BoardReview, Lead
from zones.core.lexicon.models import Occupation, UnknownTerm
from zones.core.roles.models import Company

MARKUP = "=1+1 \"'></title></textarea><zq onzq=1>]]>{{70|add:7}}zq"
ODD = f"{MARKUP}\x1b[2J\x9b\x07\uffff\r\nX-Zq: 1 <!here> [a](javascript:zq)"
SCRIPT = "javascript:zq"
CONTROLS = re.compile("[\0-\x08\x0b-\x0c\x0e-\x1f\x7f-\x9f]")
FORMULA = re.compile(r"[\t\r]|\s*[=+@]|\s*-(?![\d.]+(e-\d+)?$)")
SEARCHES = ["q=engineer", urlencode({"q": f"engineer OR {ODD}"})]


def plant_in_the_corpus():
    fields = ("source", "department", "employment_type", "seniority", "requisition_id", "salary_text", "workplace")
    text = f"<p>We need Python, SQL, Kafka, Java, React and Linux. <a href='{SCRIPT}'>Go</a> &lt;zq onzq=1&gt; {ODD}"
    pay = {"salary_min": 50_000, "salary_max": 60_000, "salary_currency": "EUR", "salary_period": "year"}
    ads = (
        ad(
            f"{ODD} Data Engineer {number}",
            text,
            company=f"{'@+-'[number % 3]}{ODD} {number % 12}",
            location=f"Berlin, Germany; {ODD}",
            url=f"https://jobs.example/{number}/{ODD}",
            apply_url=SCRIPT,
            **dict.fromkeys(fields, ODD) | pay,
        )
        for number in range(24)
    )
    publish(*ads, dataset=MARKUP)
    board, _ = add_board("jobs.lever.co/kettle", company=ODD, tags=[ODD])
    Board.objects.update(problem=ODD, failures=9)
    Run.objects.create(board=board, lane="sweep", state="failed", started_at=timezone.now(), problem=ODD)
    lead = Lead.objects.create(key="k", name=ODD, note=ODD)
    BoardReview.objects.create(lead=lead, reason="outside", url=f"https://jobs.example/{ODD}", stated_name=ODD)
    Occupation.objects.create(source="onet", code="1", title=MARKUP)
    UnknownTerm.objects.create(key="zq", text=MARKUP, ads=3, employers=2, field="it", ordinary=False, sample=ODD)


def plant_in_what_people_keep(seeker, observer):
    for resume in seeker.workspace.resumes.all():
        seeker.send("DELETE", f"resumes/{resume.pk}")
    seeker.post("resumes", text=f"{ODD}\nData Engineer\n\nSkills\nPython, SQL, {ODD}", name=ODD)
    seeker.post(f"resumes/{seeker.resume}/skills", add=[MARKUP])
    seeker.send("PATCH", "profile", {"titles": ["Data Engineer", ODD]})
    seeker.post("links", label=ODD)
    seeker.post("mutes", kind="word", value=f"{ODD} never", label=ODD)
    texts = dict.fromkeys(("title", "company", "location", "pay", "description", "notes"), ODD)
    seeker.post("tracker/jobs", **texts, url=f"https://jobs.example/{ODD}", stage="interview")
    for job in seeker.jobs:
        seeker.send("PATCH", f"tracker/jobs/{job}", {"notes": f"\t{ODD}"})
        seeker.post(f"tracker/jobs/{job}/reminders", on=str(timezone.now().date()), text=ODD)
    for alert in seeker.workspace.alerts.all():
        seeker.send("PATCH", f"alerts/{alert.pk}", {"name": ODD})
    for view in observer.get()["views"]:
        observer.send("PATCH", f"views/{view['id']}", {"name": ODD})


def in_html(text):
    tree = LexborHTMLParser(text)
    yield from (node.html[:200] for node in tree.css("zq, [onzq]"))
    for name in ("href", "src", "action"):
        addresses = (node.attributes[name] or "" for node in tree.css(f"[{name}]"))
        yield from (address for address in addresses if address.strip().startswith("javascript:"))


def in_xml(text):
    root = etree.fromstring(text.encode())
    yield from (element.tag for element in root.iter("{*}zq", "{*}script"))
    for element in root.iterfind(".//*[@type='html']"):
        yield from in_html(element.text or "")


def in_csv(text):
    cells = (cell for row in csv.reader(io.StringIO(text.lstrip("\ufeff"))) for cell in row)
    return (cell for cell in cells if FORMULA.match(cell) or CONTROLS.search(cell))


def in_calendar(text):
    yield from CONTROLS.findall(text)
    yield from (part.name for part in Calendar.from_ical(text).walk() if "X-Zq" in part or part.errors)


CHECKS = {"html": in_html, "atom+xml": in_xml, "svg+xml": in_xml, "csv": in_csv, "calendar": in_calendar}


def is_read_by_people(name):
    is_json = name.startswith("GET /api/") and not re.search(r"\.csv|\.svg|tracker/export", name)
    return name.startswith("GET ") and not is_json and not name.endswith(("/add/", "/history/", "paged", "searched"))


@pytest.fixture
def world(databases):
    plant_in_the_corpus()
    world = World(client(), SEARCHES, [MARKUP])
    world.populate(2)
    plant_in_what_people_keep(world.seeker, world.observer)
    return world


def test_on_every_page_feed_chart_and_spreadsheet(world):
    faults, shown = {}, set()
    for recipe in (recipe for recipe in catalogue()[0] if is_read_by_people(recipe.name)):
        with suppress(NotTimed):
            world.begin(recipe.name)
            response, _ = send(world.http, recipe.call(world))
            kind = response.headers.get("Content-Type", "").partition(";")[0].partition("/")[2]
            found = [*CHECKS.get(kind, lambda _: ())(response.text), *re.findall("77zq", response.text)]
            faults[recipe.name] = found + [line for line in response.headers.items() if "zq" in line[0]]
            shown |= {kind} if "=1+1" in response.text else set()
    assert {name: found[:2] for name, found in faults.items() if found} == {}
    assert shown >= CHECKS.keys()


def test_in_mail_and_webhooks(world, settings, mailoutbox, mirror):  # noqa: F811
    settings.MAILERS = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
    world.seeker.post("alerts/channels", kind="email", address="robin@example.org")
    channel = world.seeker.workspace.channels.get()
    digest = digest_of(channel, list(Hit.objects.values_list("pk", flat=True)))
    mail.send_digest(channel, digest)
    sent = mailoutbox[-1]
    assert "onzq" in sent.subject and "onzq" in sent.body and not CONTROLS.search(sent.subject + sent.body)
    assert (sent.message().get_content_type(), sent.message()["X-Zq"]) == ("text/plain", None)
    assert "\nX-Zq" not in sent.body

    mirror.serve("hooks.example/in")
    for kind in ("slack", "discord"):
        webhooks.post(kind, "https://hooks.example/in", digest)
    slack, discord = (json.loads(request.body) for request in mirror.requests)
    assert "onzq" in slack["text"] and "<" not in slack["text"]
    assert "onzq" in discord["content"] and not re.search(r"(?<!\\)(<[!z]|\[a)", discord["content"])


def test_in_what_commands_print(databases, tmp_path, mirror):  # noqa: F811
    out, path = io.StringIO(), tmp_path / "ads.jsonl"
    path.write_text("\n".join(map(json.dumps, [{"title": ODD, "posted": ODD}, ODD])))
    board = {"name": ODD, "jobs": [{"id": 1, "title": ODD, "company_name": ODD, "content": ODD, "absolute_url": ODD}]}
    for ending in ("", "/jobs"):
        mirror.serve(f"boards-api.greenhouse.io/v1/boards/kettle{ending}", board)
    address = "https://boards.greenhouse.io/kettle"
    for command in (
        ("import_ads", path, "--name", ODD),
        ("remove_dataset",),
        ("check_board", address),
        ("add_board", address, "--company", ODD),
        ("capture",),
    ):
        call_command(*command, stdout=out, stderr=out)
    assert "onzq" in out.getvalue() and not CONTROLS.search(out.getvalue())
    assert not any(CONTROLS.search(name) for name in Company.objects.values_list("name", flat=True))
