import pytest

from zones.core.reading.document import read_document
from zones.core.reading.places import read_places
from zones.core.reading.types import RawAd


def read(description="", title="Analyst", **fields):
    return read_places(RawAd(title=title, description=description, **fields), read_document(title, description), {})


@pytest.mark.parametrize(
    ("text", "workplace"),
    [
        ("This is a fully remote position.", "remote"),
        ("Work Location: In person", "onsite"),
        ("Work Location: Hybrid remote in Tulsa, OK", "hybrid"),
        ("You will spend two days a week in our Leeds office.", "hybrid"),
        ("We are in the office 5 days per week.", "onsite"),
        ("You may work from home 2 days a week.", "hybrid"),
        ("This is not a remote role.", "onsite"),
        ("Remote work is not available.", "onsite"),
        ("This is not a remote role. We follow a hybrid schedule.", "hybrid"),
        ("a degree in a related field.This role is on-site.Apply today", "onsite"),
        ("Du arbeitest 2 Tage pro Woche im Homeoffice.", "hybrid"),
        ("2 jours de télétravail par semaine.", "hybrid"),
        ("Modalidad: presencial", "onsite"),
        ("You will build our hybrid cloud.", None),
        ("In certain roles, staff are expected to be on site.", None),
        ("You will hire for hybrid roles.", None),
        ("Experience leading remote teams.", None),
        ("Perks: an on-site gym and lunch in the office 5 days a week.", None),
        ("Work from anywhere for up to 4 weeks a year.", None),
        ("The last step is an in-person interview.", None),
        ("You will analyse remote sensing data in remote areas.", None),
    ],
)
def test_the_text_states_a_workplace_or_none(text, workplace):
    assert read(text, location="Denver, CO").workplace == workplace


@pytest.mark.parametrize(
    ("fields", "workplace"),
    [
        ({"workplace": "OnSite"}, "onsite"),
        ({"workplace": "TELECOMMUTE"}, "remote"),
        ({"workplace": "unspecified"}, None),
        ({"location": "Paris or Remote"}, "remote"),
        ({"location": "London (Hybrid)", "workplace": "Remote"}, "hybrid"),
        ({"location": "London; Remote", "workplace": "hybrid"}, "hybrid"),
        ({"title": "Analyst (Remote)"}, "remote"),
        ({"title": "Remote Sensing Analyst"}, None),
        ({"title": "Architect, Hybrid Cloud"}, None),
    ],
)
def test_the_fields_state_a_workplace_or_none(fields, workplace):
    assert read(**fields).workplace == workplace


def test_only_a_plain_contradiction_overrules_the_field():
    plain = "This role needs you in our Austin office four days a week"
    found = read(f"We make maps. {plain}.", location="Austin, TX", workplace="Remote")
    assert found.workplace == "hybrid"
    assert [(each.source, each.words.rstrip(".")) for each in found.evidence if each.fact == "workplace"] == [
        ("description", plain)
    ]
    aside = "If you live near Austin, you can come to the office two days a week."
    assert read(aside, location="Austin, TX", workplace="Remote").workplace == "remote"


@pytest.mark.parametrize(
    ("location", "text", "scope"),
    [
        ("Remote (United States | Canada)", "", {"US", "CA"}),
        ("Remote - DACH", "", {"DE", "AT", "CH"}),
        ("Remote - EMEA - Poland", "", {"PL"}),
        ("Remote - New York", "", {"US.NY"}),
        ("London; Remote - Spain", "", {"ES"}),
        ("Remote - Worldwide", "", {"anywhere"}),
        ("Anywhere in the US", "", {"US"}),
        ("Remote", "You can work from anywhere in the world.", {"anywhere"}),
        ("Remote", "You must be based in Germany or willing to move.", {"DE"}),
        ("Remote - US", "You must reside in one of the following states: TX, OH or Utah.", {"US.TX", "US.OH", "US.UT"}),
        ("Remote", "We have customers in France and an office in Spain.", set()),
        ("Remote", "We cannot offer remote work from Alaska.", set()),
        ("Berlin (Hybrid)", "You must be based in Germany.", set()),
    ],
)
def test_a_remote_role_says_where_it_may_be_done_from(location, text, scope):
    assert set(read(text, location=location).remote_from) == scope


def test_an_area_is_a_scope_and_no_place():
    found = read(location="Remote, EMEA")
    assert found.places == ()
    assert {"DE", "AE", "ZA"} <= set(found.remote_from)
    assert "US" not in found.remote_from
