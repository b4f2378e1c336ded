import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from zones.core.capture.datasets import close_expired_ads
from zones.core.capture.models import Ad, Dataset
from zones.core.roles.models import Publication, Role

CHEF = {"title": "Chef", "company": "Inn", "location": "Leeds, UK", "source_id": "1"}
NURSE = {"title": "Nurse", "company": "Ward", "description": "Care\0 for \ud83d people.", "source_id": "2"}


@pytest.fixture
def run_import(db, tmp_path, capsys):
    def run(*rows, name="ads.jsonl", **options):
        (tmp_path / name).write_text("\n".join(row if isinstance(row, str) else json.dumps(row) for row in rows))
        call_command("import_ads", str(tmp_path / name), **options)
        return "".join(capsys.readouterr())

    return run


def titles(queryset):
    return sorted(queryset.values_list("title", flat=True))


def test_bad_rows_are_reported_while_the_rest_are_published(run_import):
    output = run_import(CHEF, "{oops", {"company": "Inn"}, NURSE | {"posted": "soonish"}, CHEF)
    assert titles(Role.objects) == ["Chef", "Nurse"]
    assert "line 2: it is not valid JSON" in output and "line 3: it has no title" in output
    assert "2 ads (2 new), 1 repeated row left out" in output and "Skipped 2 bad rows" in output
    assert "line 4: 'soonish'" in output


def test_a_second_import_changes_nothing(run_import):
    run_import(CHEF, NURSE)
    before = list(Ad.objects.values()), Publication.objects.count()
    assert "2 ads (2 unchanged)" in run_import(CHEF, NURSE)
    assert (list(Ad.objects.values()), Publication.objects.count()) == before


def test_a_file_in_doubt_stores_nothing_until_the_option_is_given(run_import):
    rows = ("title,posted", "Chef,03/04/2026")
    with pytest.raises(CommandError, match=r"line 2.*--dates day-first"):
        run_import(*rows, name="ads.csv")
    assert not Dataset.objects.exists()
    run_import(*rows, name="ads.csv", dates="month-first")
    assert str(Ad.objects.get().reading.dates.posted) == "2026-03-04"


def test_a_missing_file_does_not_stop_the_next(db, tmp_path):
    (tmp_path / "b.csv").write_text("title\nChef")
    with pytest.raises(CommandError, match=r"a\.csv: no such file"):
        call_command("import_ads", str(tmp_path / "a.csv"), str(tmp_path / "b.csv"), name="mine")
    assert titles(Dataset.objects.get(name="mine").ads) == ["Chef"]


def test_an_ad_closes_on_its_expiry_or_after_thirty_days(run_import):
    now = timezone.now()
    soon, past = (str((now + timedelta(days=days)).date()) for days in (5, -5))
    output = run_import(CHEF, NURSE | {"expires_at": soon}, {"title": "Baker", "expires_at": past})
    assert "past their stated expiry: 1 ad" in output and "status=closed" in output
    assert [close_expired_ads(now=now + timedelta(days=days)) for days in (4, 7, 29, 31)] == [0, 1, 0, 1]
    assert dict(Ad.objects.values_list("title", "closure")) == {"Baker": "expired", "Nurse": "expired", "Chef": "stale"}


def test_removing_a_dataset_leaves_the_others(run_import):
    run_import(CHEF)
    run_import(NURSE, name="more.jsonl")
    call_command("remove_dataset", "ads.jsonl")
    assert titles(Ad.objects) == titles(Role.objects) == ["Nurse"]
    with pytest.raises(CommandError, match=r"more\.jsonl \(1 ad\)"):
        call_command("remove_dataset", "ads.jsonl")


def test_rows_with_one_id_title_and_company_are_one_ad(run_import):
    rows = (CHEF | {"posted": "2026-05-01"}, CHEF | {"posted": "2026-05-02"}, CHEF | {"title": "Porter"})
    assert "2 ads (2 new), 1 repeated row left out" in run_import(*rows)
    assert Ad.objects.get(title="Chef").raw.published_at == "2026-05-01"
    assert "2 ads (2 unchanged)" in run_import(*rows)
    assert "2 ads (1 changed, 1 unchanged)" in run_import(*rows[:2], rows[2] | {"description": "Nights."})


def test_different_ads_with_no_id_and_one_address_are_all_kept(run_import):
    row = {"title": "Chef", "company": "Inn", "url": "https://inn.example/careers"}
    assert "2 ads (2 new)" in run_import(row | {"description": "Pastry."}, row | {"description": "Grill."})


def test_a_distant_stated_expiry_holds_and_is_named_as_the_cause(run_import):
    now = timezone.now()
    run_import(CHEF | {"expires_at": str((now + timedelta(days=60)).date())})
    assert [close_expired_ads(now=now + timedelta(days=days)) for days in (31, 62)] == [0, 1]
    assert Ad.objects.get().closure == "expired"


def test_no_row_below_an_open_quote_is_dropped_in_silence(run_import):
    rows = ("title,company,description", 'Cook,Inn,"Open', "quote text", "Chef,Inn,Fine", "Porter,Inn")
    output = run_import(*rows, name="ads.csv")
    assert titles(Ad.objects) == ["Chef"]
    assert "line 2: a quote" in output and "line 5: its values" in output and "Skipped 2 bad rows" in output


def test_a_negative_amount_is_a_missing_one(run_import):
    run_import(CHEF | {"salary_min": -1, "salary_max": "-1"}, NURSE | {"salary_min": -1, "salary_max": 50_000})
    pay = {ad.title: (ad.raw.salary_text, ad.raw.salary_min, ad.raw.salary_max) for ad in Ad.objects.all()}
    assert pay == {"Chef": (None, None, None), "Nurse": (None, None, 50_000)}
