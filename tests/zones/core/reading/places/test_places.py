import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.messages.document import Document
from zones.core.reading.document import read_document
from zones.core.reading.places import count_neighbours, find_place, gazetteer, names, place_label, read_places
from zones.core.reading.places.spelling import key
from zones.core.reading.types import RawAd


def read(location=None, neighbours=(), **fields):
    raw = RawAd(location=location, **fields)
    return read_places(raw, read_document(raw.title, raw.description), count_neighbours(neighbours))


def shown(location=None, **fields):
    places = read(location, **fields).places
    return "; ".join(place_label(place.city_id or place.region_id or place.country) for place in places)


@pytest.mark.parametrize(
    ("location", "expected"),
    [
        ("Fresno, CA", "Fresno, California"),
        ("Toronto, CA", "Toronto, Ontario"),
        ("Ontario, CA", "Ontario, California"),
        ("Dover, DE", "Dover, Delaware"),
        ("München, DE", "Munich, Germany"),
        ("Gary, IN", "Gary, Indiana"),
        ("IN-MH-Pune", "Pune, India"),
        ("Perth, WA", "Perth, Western Australia"),
        ("Batumi, Georgia", "Batumi, Georgia"),
        ("Armenia; Georgia; Poland", "Armenia; Georgia; Poland"),
        ("USA-TX-WACO", "Waco, Texas"),
        ("Paris, Texas", "Paris, Texas"),
        ("Washington, D.C.", "Washington, District of Columbia"),
        ("Oregon; Washington; New York", "Oregon; Washington; New York"),
        ("Boston, New York", "Boston, Massachusetts; New York, New York"),
        ("NYC, SF", "New York, New York; San Francisco, California"),
        ("Boston; Cambridge", "Boston, Massachusetts; Cambridge, Massachusetts"),
        ("China, Japan", "China; Japan"),
        ("Dallas OR Austin", "Dallas, Texas; Austin, Texas"),
        ("Salem, OR or Boise, ID", "Salem, Oregon; Boise, Idaho"),
        ("CA-Ottawa; CA-Remote", "Ottawa, Ontario"),
        ("Greater Denver Area", "Denver, Colorado"),
        ("12 Houston Street, Dayton, OH 45402", "Dayton, Ohio"),
        ("Joinville/SC", "Joinville, Brazil"),
        ("Milano (MI)", "Milan, Italy"),
        ("Frankfurt (Oder)", "Frankfurt (Oder), Germany"),
        ("東京都港区", "Tokyo, Japan"),
        ("Israel, Yokneam", "Yoqne‘am ‘Illit, Israel"),
        ("Hong Kong SAR, China", "Hong Kong"),
        ("Ohio | Toledo, Ohio | Toledo, OH", "Toledo, Ohio"),
        ("Nottingham, Maryland", "Maryland"),
        ("Remote", ""),
        ("12 Locations", ""),
        ("Home Office", ""),
        ("Mobile Services Unit", ""),
        ("ON-SITE", ""),
        ("Remote (EST)", ""),
    ],
)
def test_a_location_reads_as_a_person_reads_it(location, expected):
    assert shown(location) == expected


def test_a_town_carries_its_region_and_coordinates():
    (place,) = read("Leipzig").places
    assert (place.country, place.region, place.region_id, place.city_id) == ("DE", "Saxony", "DE.13", "2879139")
    assert (place.latitude, place.longitude) == pytest.approx((51.3, 12.4), abs=0.1)


@pytest.mark.parametrize(
    "clue",
    [
        {"salary_currency": "CAD"},
        {"salary_text": "CA$25 an hour"},
        {"url": "https://jobs.example.ca/1"},
        {"country": "Canada"},
        {"secondary_locations": ("Mississauga, ON",)},
        {"neighbours": ["Toronto, ON", "Ottawa, ON", "Calgary, AB"]},
    ],
)
@pytest.mark.parametrize(("town", "unaided"), [("Scarborough", "GB"), ("Aurora", "US")])
def test_context_settles_an_ambiguous_town(town, unaided, clue):
    assert read(town).places[0].country == unaided
    assert read(town, **clue).places[0].region == "Ontario"


def test_neighbours_pick_the_state():
    assert shown("Aurora", neighbours=["Chicago, IL", "Naperville, IL"]) == "Aurora, Illinois"


@pytest.mark.parametrize(("city", "country"), [("Paris", "FR"), ("London", "GB"), ("Dublin", "IE"), ("Athens", "GR")])
def test_american_neighbours_do_not_move_a_world_city(city, country):
    neighbours = ["Austin, TX", "Fresno, CA", "Atlanta, GA"] * 50
    assert read(city, neighbours=neighbours, salary_currency="USD").places[0].country == country


def test_only_places_beyond_doubt_are_neighbours():
    assert count_neighbours(["Toronto, ON", "Toronto, ON", "Cambridge", "Remote", ""]) == {"CA": 2, "CA.08": 2}


def test_the_text_and_title_are_read_only_when_the_fields_name_no_place():
    ad = {"title": "Nurse - Leeds", "description": "<p>Location: Bristol, UK</p>"}
    assert shown("Cardiff", **ad) == "Cardiff, United Kingdom"
    assert shown("2 Locations", **ad) == "Bristol, United Kingdom"
    assert [(each.fact, each.source) for each in read(**ad).evidence] == [("places", "description")]
    assert shown(title="Nurse - Leeds") == "Leeds, United Kingdom"


@pytest.mark.parametrize("title", ["Engineer, Mobile", "Manager - IT", "Therapist (ABA)", "Developer (Java)", "PA, ER"])
def test_a_word_in_a_title_is_no_place(title):
    assert shown(title=title) == ""


def test_the_country_field_stands_in_for_an_unknown_town():
    assert shown("Nowhereville", country="NZ") == "New Zealand"


@pytest.mark.parametrize(
    ("typed", "label"),
    [("portland or", "Portland, Oregon"), ("uk", "United Kingdom"), ("5391959", "San Francisco, California")],
)
def test_a_place_is_found_as_it_is_typed(typed, label):
    place = find_place(typed)
    assert place_label(place.city_id or place.country) == label


@pytest.mark.parametrize("typed", ["", "remote", "europe", "python developer", "99999999999", "\x00", "\ud800"])
def test_other_words_find_no_place(typed):
    assert find_place(typed) is None


def test_every_nickname_reaches_its_town():
    for where, nicknames in names.CITIES.items():
        for nickname in nicknames.split("|"):
            assert any(
                each.city_id and each.region_id.startswith(where.split()[0]) for each in gazetteer.senses(key(nickname))
            ), nickname


def test_every_region_alias_reaches_its_country():
    for where, aliases in names.REGIONS.items():
        for alias in aliases.split("|"):
            assert any(each.kind == "region" and each.country == where[:2] for each in gazetteer.senses(key(alias))), (
                alias
            )


PIECES = [
    "Paris",
    "CA",
    "IN",
    "OR",
    "Georgia",
    "EMEA",
    "Remote",
    "US",
    "New York",
    "St",
    ", ",
    " - ",
    "/",
    ";",
    "(",
    " ",
]
locations = st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=14).map("".join)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(locations, locations, locations)
def test_any_input_gives_distinct_places_with_evidence(location, other, text):
    found = read(location, secondary_locations=(other,), title=text, description=text, country=other, workplace=text)
    assert len(set(found.places)) == len(found.places)
    assert all(place_label(place.country) != place.country for place in found.places)
    stated = {fact for fact in ("places", "workplace", "remote_from") if getattr(found, fact)}
    assert {each.fact for each in found.evidence} == stated


def test_the_gold_locations_resolve_to_their_countries(shared):
    cases = [json.loads(line) for line in (shared / "gold/places.jsonl").read_text(encoding="utf-8").splitlines()]
    found = [read_places(RawAd(**case["ad"]), Document(), {}).places for case in cases]
    right = [
        places[0].country == case["expect"]["country"] for places, case in zip(found, cases, strict=True) if places
    ]
    assert sum(right) / len(cases) >= 0.98
