from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from benchmarks.duplicates import judge
from seam.names import name_key
from seam.skills.matcher import Matcher
from tests.support.roles import ABOUT, JOBS, NOON, PERKS, ad, html, markdown
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.pipeline import read
from zones.core.roles import grouping
from zones.core.roles.grouping import Published, group
from zones.core.roles.titles import shared_title, title_keys
from zones.core.roles.traits import traits_of

CITIES = ["Austin, TX", "Denver, CO", "Boston, MA", "Seattle, WA", "Chicago, IL", "Paris, France", "Berlin, Germany"]


@cache
def matcher():
    return Matcher(seed_lexicon())


@cache
def traits(raw):
    reading = read(raw, matcher=matcher(), neighbours={}, seen=NOON)
    return traits_of(raw, reading, employer=name_key(raw.company))


def grouped(*raws):
    return group({number: traits(raw) for number, raw in enumerate(raws)})


SAME = {
    "reposted under a new id": ({}, {}),
    "in another city": ({}, {"location": "Austin, TX"}),
    "HTML and Markdown": ({}, {"source": "indeed", "description": markdown(JOBS["billing"])}),
    "without line breaks": ({}, {"source": "linkedin", "description": ABOUT + "".join(JOBS["billing"] + PERKS)}),
    "cut short": ({}, {"source": "indeed", "description": "\n".join(JOBS["billing"][:3])}),
    "another spelling of the company": ({"company": "larkspur"}, {"company": "Larkspur, Inc."}),
    "a branch of the company": ({}, {"company": "Larkspur Cold Stores"}),
    "an agency's copy": ({}, {"company": "Talent Bridge"}),
    "a copy with no employer": ({}, {"company": "Confidential"}),
    "two copies with no employer": ({"company": None}, {"company": "Unknown"}),
    "an abbreviated title": ({"title": "Sr. Engineer (m/f/d)"}, {"title": "Senior Engineer - Remote"}),
    "the company in the title": ({}, {"title": "Software Engineer at Larkspur"}),
    "headings that name no team": ({"extra": "Our Team"}, {"extra": "Meet The Team"}),
    "a country in the title": ({}, {"title": "Software Engineer (Brazil)", "location": "São Paulo"}),
    "a title's city missing from one ad": (
        {"title": "Engineer - Leeds"},
        {"title": "Engineer - Leeds", "location": ""},
    ),
    "no text but one address": (
        {"description": "", "url": "https://example.org/1"},
        {"description": "", "apply_url": "https://example.org/1"},
    ),
}
DIFFERENT = {
    "levels": ({"title": "Associate Product Manager"}, {"title": "Product Manager"}),
    "grades": ({"title": "Engineer I"}, {"title": "Engineer II"}),
    "levels in the text": ({"extra": "2+ years of experience."}, {"extra": "8+ years of experience."}),
    "teams": ({"title": "Engineer, Payments"}, {"title": "Engineer, Search"}),
    "teams in the text": ({"extra": "Join our Payments team."}, {"extra": "Join our Search team."}),
    "teams in the company's name": (
        {"company": "Cloud Payments", "title": "Engineer, Cloud"},
        {"company": "Cloud Payments", "title": "Engineer, Payments"},
    ),
    "teams in a heading": ({"extra": "Larkspur Pay Team:"}, {"extra": "About the Search team"}),
    "departments": ({"department": "Payments"}, {"department": "Search"}),
    "tools in the title": ({"title": "C++ Developer"}, {"title": "C# Developer"}),
    "directions": ({"title": "Translator, French to Thai"}, {"title": "Translator, Thai to French"}),
    "languages": ({"extra": "You must be fluent in German."}, {"extra": "You must be fluent in Thai."}),
    "a language or none": ({"extra": "You must be fluent in German."}, {}),
    "shifts": ({"title": "Packer (Nights)"}, {"title": "Packer (Days)"}),
    "shifts in the text": ({"extra": "This is the night shift."}, {"extra": "This is the day shift."}),
    "full and part time": ({"employment_type": "Full-time"}, {"employment_type": "Part-time"}),
    "only boilerplate shared": ({}, {"job": "sensors"}),
    "one line of job each": ({"description": html(["Drive a forklift."])}, {"description": html(["Run the payroll."])}),
    "jobs that read like boilerplate": (
        {"description": f"{ABOUT}\n\n{'. '.join(JOBS['billing'])}. Competitive salary."},
        {"description": f"{ABOUT}\n\n{'. '.join(JOBS['routes'])}. Competitive salary."},
    ),
    "one careers page": ({"url": "https://example.org/jobs"}, {"url": "https://example.org/jobs", "job": "routes"}),
    "no text": ({"description": ""}, {"description": ""}),
    "little text in two cities": ({"description": "Apply now."}, {"description": "Apply now.", "location": "York"}),
    "no employer and little text": ({"company": None, "description": JOBS["routes"][0]},) * 2,
    "no employer and no copy": ({"company": None}, {"company": None, "job": "routes"}),
    "two employers with one template": (
        {},
        {"company": "Foxglove", "description": html(JOBS["billing"]).replace("Larkspur", "Foxglove")},
    ),
    "two employers that the text does not name": ({"company": "Foxglove"}, {"company": "Yarrow"}),
}


@pytest.mark.parametrize(("first", "second"), SAME.values(), ids=SAME)
def test_one_job_is_one_role(first, second):
    assert grouped(ad(1, **first), ad(2, **second)) == [[0, 1]]


@pytest.mark.parametrize(("first", "second"), DIFFERENT.values(), ids=DIFFERENT)
def test_different_jobs_stay_apart(first, second):
    assert grouped(ad(1, **first), ad(2, **second)) == [[0], [1]]


def test_equal_bare_titles_are_no_sign_of_one_job():
    bare = replace(ad(description="", company=None), source_id=None)
    assert grouped(bare, bare) == [[0], [1]]


@pytest.mark.parametrize("title", ["Picker - {}", "Picker ({})", "{}: Picker", "Picker in {}", "Picker {}"])
def test_an_ad_with_its_city_in_the_title_is_one_role(title):
    ads = [ad(city, title=title.format(city.split(",")[0]), location=city, extra=f"In {city}.") for city in CITIES]
    assert len(grouped(*ads)) == 1
    assert shared_title([one.title for one in ads], {"austin", "tx"}) == "Picker"


def test_a_vague_ad_does_not_bridge_two_jobs():
    common = JOBS["routes"]
    ads = [ad(job, description=html(common + JOBS[job])) for job in ("billing", "sensors")]
    found = grouped(*ads, ad("vague", description=html(common)))
    assert len(found) == 2 and [0, 1] not in found


def test_an_ad_with_no_employer_does_not_bridge_two_employers():
    found = grouped(ad(1, company="Foxglove"), ad(2, company="Yarrow"), ad(3, company=None))
    assert len(found) == 2 and [0, 1] not in found


def test_a_copy_under_a_branch_name_joins_a_role_in_many_cities():
    copy = ad("copy", company="Larkspur Cold Stores", location=CITIES[3])
    assert len(grouped(copy, *(ad(city, location=city, extra=city * 9) for city in CITIES))) == 1


def test_an_ad_that_states_no_shift_does_not_bridge_two_shifts():
    found = grouped(ad(1, extra="Night shift."), ad(2, extra="Day shift."), ad(3))
    assert len(found) == 2 and [0, 1] not in found


def test_many_ads_of_one_title_find_their_jobs_in_linear_work(monkeypatch):
    compared = []
    strength = grouping.strength
    monkeypatch.setattr(grouping, "strength", lambda a, b: compared.append(1) or strength(a, b))
    ads = [ad(n, job, f"Depot {n * 7919}.", location=f"Depot {n}") for n in range(100) for job in JOBS]
    assert grouped(*ads) == [list(range(start, 300, 3)) for start in range(3)]
    assert len(compared) < 20 * len(ads)


@given(
    st.permutations([ad(n, **side) for n, pair in enumerate([*SAME.values(), *DIFFERENT.values()]) for side in pair])
)
def test_order_does_not_change_the_groups(ads):
    def named(ads):
        return {frozenset(ads[number] for number in found) for found in grouped(*ads)}

    assert named(ads) == named(sorted(ads, key=repr))


def test_one_unlike_neighbour_does_not_cut_an_ad_off_from_its_crowd():
    towns = ["Leeds, UK", "York, UK", "Hull, UK"]
    ads = [ad(n, extra=f"Store {n * 7919} on Street {n}.", location=towns[n % 3]) for n in range(100, 200)]
    assert len(grouped(*ads)) == 1


def test_a_new_ad_leaves_the_other_jobs_of_its_title_alone():
    others = {n: traits(ad(n, job, f"Depot {n * 7919}.")) for n, job in enumerate(["sensors", "routes"] * 20)}
    published = {ad_id: Published(others[ad_id], str(ids)) for ids in group(others) for ad_id in ids}
    assert group({99: traits(ad(99, "billing"))}, [], lambda keys: published) == [[99]]


@given(st.text(), st.sets(st.text()))
def test_a_title_always_shares_a_key_with_itself_elsewhere(title, local_words):
    assert title_keys(title, local_words) & title_keys(title, set())


def test_the_labelled_pairs_are_judged_well(shared):
    judged = judge(shared / "gold/duplicates.jsonl.gz")
    true, false = ([merged for pair, merged in judged if pair["duplicate"] is label] for label in (True, False))
    assert sum(true) >= 0.8 * len(true)
    assert sum(false) <= 0.01 * len(false)
