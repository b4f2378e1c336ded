import csv
import io
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.base import Invalid
from tests.support.workbooks import workbook
from zones.careervector.tracker.sheets import read_sheet, write_csv
from zones.careervector.tracker.types import Entry
from zones.careervector.tracker.vocabulary import status_named

NOW = datetime(2026, 6, 1, tzinfo=UTC)
SHEET = """My search;;;;
Firma;Position;Date Applied;Stage;Contact
Acme;Baker;03/04/2026;Phone screen;Ines
Acme;Cook;25/04/2026;Not selected;
Acme;;26/04/2026;Applied;
Acme;Waiter;soon;Applied;
Acme;Porter;;Purple;
"""


def counts(report):
    return report["added"], report["updated"], report["unchanged"]


def test_good_rows_go_in_and_bad_ones_are_named(tracker):
    report = tracker.load(SHEET)
    causes = {problem["where"]: problem["cause"] for problem in report["problems"]}
    assert list(causes) == ["line 5", "line 6", "line 7"]
    assert all(word in cause for word, cause in zip(("title", "soon", "Purple"), causes.values(), strict=True))
    assert [(job["status"], job["applied_on"], job["notes"]) for job in tracker.jobs(sort="title")] == [
        ("screening", "2026-04-03", "Contact: Ines"),
        ("rejected", "2026-04-25", ""),
    ]


def test_a_second_import_adds_only_what_is_new_and_keeps_corrections(tracker):
    tracker.load(SHEET)
    baker = tracker.jobs(q="baker")[0]
    tracker.call("patch", f"jobs/{baker['id']}", {"title": "Head Baker"})
    tracker.call("put", f"jobs/{baker['id']}/steps/{baker['steps'][0]['id']}", {"stage": "applied", "on": "2026-04-02"})
    assert counts(tracker.load(SHEET)) == (0, 0, 2)
    assert counts(tracker.load(SHEET.replace("Phone screen", "Offer"))) == (0, 1, 1)
    (baker,) = tracker.jobs(q="baker")
    assert (baker["title"], baker["status"], baker["applied_on"]) == ("Head Baker", "offer", "2026-04-02")


def test_two_applications_with_one_title_stay_two(tracker):
    assert counts(tracker.load("Role,Company,Applied\nCook,Acme,2026-01-05\nCook,Acme,2026-04-05\n")) == (2, 0, 0)


def test_an_ambiguous_date_is_refused_with_the_fix(tracker):
    sheet = "Role,Applied\nBaker,03/04/2026\n"
    (problem,) = tracker.load(sheet)["problems"]
    assert "2026-04-03 or 2026-03-04" in problem["cause"]
    tracker.load(sheet, dates="month_first")
    assert tracker.jobs()[0]["applied_on"] == "2026-03-04"


def test_a_workbook_is_read_with_its_serial_dates(tracker):
    tracker.load(workbook(Jobs=[["Job Title", "Applied on"], ["Baker", 46115]]), "jobs.xlsx")
    assert tracker.jobs()[0]["applied_on"] == "2026-04-03"


REFUSED = {
    "empty": b"",
    "no column": b"a,b\n1,2",
    "workbook": b"PK\3\4",
    "JSON": b'[{"title": "Baker", "notes": [[[]]]}]',
    "5,000 rows": b"Title\n" + b"Baker\n" * 5_001,
    "16,384 columns": b"Title" + b",a" * 20_000 + b"\nBaker,b",
    "50,000,000 characters": b"Title," + b"h" * 100_000 + b"\nBaker,b" * 1_000,  # each row's notes repeat the header
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unreadable_file_is_refused_with_its_cause(tracker, cause):
    assert cause in tracker.load(REFUSED[cause])["detail"]
    assert tracker.jobs() == []


def test_an_export_is_formula_safe_and_imports_back_to_the_same_tracker(tracker, other_tracker, post_role):
    job = tracker.add(title="=1+1", company="@Acme", notes="- a | b\n- c", stage="applied", on="2026-03-01")
    for stage, day in (("interview", "2026-03-05"), ("screening", "2026-03-07"), ("interview", "2026-03-09")):
        tracker.step(job, stage, on=day)
    tracker.call("post", f"jobs/{job['id']}/reminders", {"on": "2026-05-04", "time": "09:30:00", "done": True})
    tracker.add(role_id=post_role().id, stage="rejected", on=None)
    for _ in range(2):
        tracker.add(title="Twin", company="None")
    exported = tracker.csv()
    cells = [cell for row in csv.reader(io.StringIO(exported.decode())) for cell in row]
    assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    assert counts(tracker.load(exported)) == (0, 0, 4)
    assert [counts(other_tracker.load(exported)) for _ in range(2)] == [(4, 0, 0), (0, 0, 4)]
    assert other_tracker.csv() == exported


@given(st.text("=+-@|%'\",;\n\\ aé1", max_size=12).map(str.strip))
def test_any_note_survives_the_file(note):
    entry = Entry(id="j" + "0" * 16, title="Baker", notes=note, saved_on=NOW.date())
    ((_, read),) = read_sheet(io.BytesIO(write_csv([entry]).encode()), order=None, now=NOW)
    assert read == entry


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Rejected after interview", "rejected"),
        ("Not applied", "saved"),
        ("Offer declined", "withdrawn"),
        ("2nd round", "interview"),
        ("👻 Ghosted", "no_reply"),
        ("No response yet", "applied"),
        ("OFFER ACCEPTED", "accepted"),
    ],
)
def test_statuses_are_read_as_people_write_them(text, status):
    assert status_named(text) == status


def test_a_small_workbook_that_spans_millions_of_cells_is_refused():
    content = io.BytesIO(workbook(Jobs={"A1": "Title", "A2": "Baker", "Z900000": "x"}))
    with pytest.raises(Invalid, match="2,000,000 cells"):
        list(read_sheet(content, order=None, now=NOW))
