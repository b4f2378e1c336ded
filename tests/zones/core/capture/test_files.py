import io
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.tables import Notation, UnreadableFile
from zones.core.capture.ad_file import AdFile
from zones.core.capture.files import to_raw_ad
from zones.core.reading.types import RawAd


def ads_in(content, **stated):
    bad = []
    ads = list(AdFile(io.BytesIO(content), "file", Notation(**stated), bad.append))
    return ads, [str(row) for row in bad]


def test_jobspys_columns_are_understood():
    row = {
        "id": "in-7", "site": "indeed", "job_url": "https://a.example/7", "job_url_direct": "https://b.example/7",
        "title": r"C\+\+ Developer", "date_posted": "2026-04-11", "job_type": "fulltime", "interval": "hourly",
        "min_amount": "17.0", "max_amount": "20.5", "currency": "CAD", "is_remote": "False",
        "job_level": "not applicable", "company_url": "https://c.example", "company_description": "We make things.",
    }  # fmt: skip
    assert to_raw_ad(row) == RawAd(
        title="C++ Developer", source="indeed", source_id="in-7", url="https://a.example/7",
        apply_url="https://b.example/7", published_at="2026-04-11", employment_type="fulltime", salary_min=17,
        salary_max=20.5, salary_currency="CAD", salary_period="hourly",
    )  # fmt: skip
    assert to_raw_ad(row | {"is_remote": "True"}).workplace == "remote"


@pytest.mark.parametrize("time", ["1,713,397,508,000", "1713397508000,0", "1.713.397.508", "1,713397E+12"])
def test_unix_time_is_read_as_a_spreadsheet_saves_it(time):
    assert to_raw_ad({"listed_time": time}).published_at == "2024-04-17"


def test_unix_time_that_a_spreadsheet_rounded_to_months_is_reported_and_not_stated():
    ads = AdFile(io.BytesIO(b"title,listed_time\nChef,1.71E+12"), "file", Notation(), print)
    assert [ad.published_at for ad in ads] == [None] and ads.first_undated == "line 2: '1.71E+12'"


def test_linkedins_columns_are_understood():
    row = {
        "job_id": 921.0, "company_name": "Inn", "description": "Cook.", "skills_desc": "HACCP", "med_salary": "20.0",
        "min_salary": "", "remote_allowed": "1.0", "original_listed_time": "1712275200000.0",
        "listed_time": "1713275200000.0", "expiry": "1714938159000.0", "formatted_experience_level": "Entry level",
        "job_posting_url": "https://www.linkedin.com/jobs/view/921/",
    }  # fmt: skip
    assert to_raw_ad(row) == RawAd(
        company="Inn", description="Cook.\n\nSkills:\n\nHACCP", source="linkedin", source_id="921", salary_min=20,
        salary_max=20, workplace="remote", published_at="2024-04-05", expires_at="2024-05-05",
        seniority="Entry level", url="https://www.linkedin.com/jobs/view/921/",
    )  # fmt: skip
    assert to_raw_ad(row | {"closed_time": "1713207715000.0"}).expires_at == "2024-04-15"


@pytest.mark.parametrize(
    "others", [["Paris, FR", "Val d'Or"], "Paris, FR; Val d'Or", """['Paris, FR', "Val d'Or"]""", "Paris, FR|Val d'Or"]
)
def test_further_locations_come_as_a_list_or_in_one_cell(others):
    ad = to_raw_ad({"City": "Leeds", "Country": "UK", "secondary_locations": others})
    assert (ad.location, ad.secondary_locations) == ("Leeds, UK", ("Paris, FR", "Val d'Or"))


def test_a_title_loses_its_markup_but_not_its_words():
    assert to_raw_ad({"title": "<b>R&amp;D</b>\0 Lead\n<London> AT&T"}).title == "R&D Lead <London> AT&T"


def test_an_amount_in_words_is_left_for_the_pay_reader():
    ad = to_raw_ad({"salary_min": "about 50k", "salary_max": "60000"})
    assert (ad.salary_text, ad.salary_min, ad.salary_max) == ("about 50k - 60000", None, None)


def test_a_yearly_amount_has_no_three_decimals():
    ads, _ = ads_in(b"title;salary_min;salary_period\nChef;52.345;year\nCook;19.5;hour")
    assert [ad.salary_min for ad in ads] == [52_345, 19.5]


@pytest.mark.parametrize(("later", "meant"), [(b"25/04/2026", "2026-04-03"), (b"4/25/2026", "2026-03-04")])
def test_a_later_row_settles_the_order_of_day_and_month(later, meant):
    ads, _ = ads_in(b"title,posted\nChef,03/04/2026\nCook," + later)
    assert ads[0].published_at == meant


@pytest.mark.parametrize("others", [b"", b"Cook,25/04/2026\nBaker,04/25/2026\n"])
def test_a_date_that_nothing_settles_names_its_line_and_the_option(others):
    content = b"title,posted\n" + others + b"Chef,03/04/2026"
    with pytest.raises(UnreadableFile, match=r"line \d: '03/04/2026' could be 2026-04-03 or 2026-03-04.*--dates"):
        ads_in(content)
    assert ads_in(content, dates="day_first")[0][-1].published_at == "2026-04-03"


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "city", "x"]), inner),
    max_leaves=5,
)


@given(st.dictionaries(st.sampled_from([*RawAd.__struct_fields__, "remote", "skills"]), JSON))
def test_any_record_makes_a_well_typed_ad(record):
    ad = to_raw_ad(record)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(ad), type=RawAd) == ad


def test_reading_a_record_needs_no_models():
    check = "import sys, zones.core.capture.files, zones.core.capture.connectors; sys.exit('django.db' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.parametrize(
    ("name", "count", "bad"),
    [("jobspy_jobs.xlsx", 136, 3), ("jobspy_toronto.csv", 158, 0), ("kaggle_linkedin_postings.csv", 200, 0)],
)
def test_real_exports_are_read_as_they_are(shared, name, count, bad):
    ads, faults = ads_in((shared / "corpus/exports" / name).read_bytes())
    assert (len(ads), len(faults)) == (count, bad)
    assert all(ad.url and ad.source and ad.source_id for ad in ads)
