from io import StringIO

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from tests.support.corpus import ad, publish, search
from zones.core.backfill import rereading
from zones.core.backfill.models import Backfill
from zones.core.backfill.operations import cancel_backfills, run_backfills, start_backfill
from zones.core.reading import document, facts
from zones.core.roles.models import RoleChange

pytestmark = pytest.mark.usefixtures("databases")


@pytest.fixture
def better_reader(monkeypatch):
    publish(*(ad(title, "Some text.") for title in ("Welder", "Baker", "Cook")))
    read_facts = facts.read_facts
    monkeypatch.setattr(facts, "VERSION", "next")
    monkeypatch.setattr(facts, "read_facts", lambda *args: replace(read_facts(*args), min_years=4))
    monkeypatch.setattr(document, "read_document", lambda *args: pytest.fail("unchanged text was read again"))


def backfill(step):
    output = StringIO()
    call_command("backfill", step, stdout=output)
    return output.getvalue()


def test_a_better_reader_reaches_search_with_the_same_ids_and_marked_as_a_backfill(better_reader):
    before = {role.id for role in search().roles}
    assert "nothing was out of date" in backfill("skills")
    assert "3 ads" in backfill("facts")
    assert {(role.id, role.min_years) for role in search().roles} == {(role_id, 4) for role_id in before}
    assert set(RoleChange.objects.filter(publication_id__gt=1).values_list("backfill", flat=True)) == {True}
    assert "nothing was out of date" in backfill("facts")


@pytest.mark.parametrize("step", ["facts", "roles"])
def test_a_cancelled_backfill_resumes_where_it_stopped(better_reader, monkeypatch, step):
    monkeypatch.setattr(rereading, "BATCH", 1)
    first = start_backfill(step)
    run_backfills(on_progress=lambda run: run.done and cancel_backfills(Backfill.objects.all()))
    first.refresh_from_db()
    assert (first.state, first.done) == ("cancelled", 1)
    start_backfill(step)
    seen = []
    run_backfills(on_progress=lambda run: seen.append(run.total - run.done))
    assert max(seen) in (1, 2)
    assert Backfill.objects.latest("id").state == "done"


def test_all_changes_nothing_that_is_current():
    publish(ad("Welder"), ad("Baker"))
    before = search()
    backfill("all")
    assert search() == before
    assert RoleChange.objects.count() == 2
