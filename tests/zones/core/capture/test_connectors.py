import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.fetch import BadReply, Busy, Client
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate
from zones.core.capture.connectors.base import Page
from zones.core.capture.connectors.lever import Lever
from zones.core.capture.employers import employer_name
from zones.core.reading.types import RawAd

APIS = {
    "greenhouse": "https://boards-api.greenhouse.io/v1/boards/{}/jobs",
    "lever": "https://api.lever.co/v0/postings/{}",
    "ashby": "https://api.ashbyhq.com/posting-api/job-board/{}",
}


def read(platform, token="acme"):
    with Client() as client:
        return CONNECTORS[platform].read(client, token)


def listing_of(mirror, platform, *postings, **more):
    mirror.serve(APIS[platform].format("acme"), postings if platform == "lever" else {"jobs": postings, **more})
    return read(platform)


@pytest.mark.parametrize(
    ("address", "board"),
    [
        ("boards.greenhouse.io/Acme", "greenhouse/acme"),
        ("https://job-boards.eu.greenhouse.io/acme/jobs/12?gh_src=x", "greenhouse/acme"),
        ("https://boards.greenhouse.io/embed/job_board/js?for=acme&b=x", "greenhouse/acme"),
        ("https://boards-api.greenhouse.io/v1/boards/acme/jobs", "greenhouse/acme"),
        (" https://jobs.lever.co/32Co/1b2c/apply ", "lever/32Co"),
        ("HTTP://JOBS.EU.LEVER.CO/acme/", "lever/eu/acme"),
        ("https://jobs.ashbyhq.com/Tools%20for%20Cooks/1b2c/application", "ashby/Tools for Cooks"),
        ("https://jobs.ashbyhq.com/acme.com?utm_source=x", "ashby/acme.com"),
    ],
)
def test_a_pasted_address_names_its_board(address, board):
    connector, token = locate(address)
    assert f"{connector.platform}/{token}" == board
    assert locate(connector.board_url(token)) == (connector, token)


@pytest.mark.parametrize(
    "address",
    [
        "", "http://[", "https://jobs.lever.co/", "https://jobs.lever.co/..", "https://jobs.lever.co/a%2Fb",
        "https://jobs.lever.co.example/acme", "https://boards.greenhouse.io/embed/job_app?token=1",
        "https://acme.example/jobs?gh_jid=1",
    ],
)  # fmt: skip
def test_any_other_address_is_refused_with_examples(address):
    with pytest.raises(UnknownBoard, match="Give an address like"):
        locate(address)


def test_greenhouse_content_is_unescaped_once_and_pay_is_in_cents(mirror):
    zones = [(2000, 2500), (1850, 2200)]
    posting = {
        "id": 7, "title": "Chef ", "company_name": "Acme ", "content": "&lt;p&gt;a &amp;lt; b&lt;/p&gt;",
        "location": {"name": "Austin, TX"}, "metadata": [{"name": "Location Type", "value": "On-Site"}],
        "pay_input_ranges": [
            {"min_cents": low, "max_cents": high, "currency_type": "USD", "title": "Hourly rate"} for low, high in zones
        ],
    }  # fmt: skip
    assert listing_of(mirror, "greenhouse", posting).ads["7"] == RawAd(
        title="Chef", company="Acme", description="<p>a &lt; b</p>", source="greenhouse", source_id="7",
        location="Austin, TX", workplace="On-Site", salary_min=18.5, salary_max=25, salary_currency="USD",
        salary_period="hour",
    )  # fmt: skip
    assert mirror.requests[0].url.endswith("?content=true&pay_transparency=true")


def test_lever_text_is_put_together_from_its_pieces(mirror):
    posting = {
        "id": "a", "text": "Chef", "description": "<p>Cook.</p>", "additionalPlain": "Tips & meals",
        "lists": [{"text": "You have", "content": "<li>HACCP</li>"}], "createdAt": 1782753306506,
        "categories": {"location": "London", "allLocations": ["London", "Leeds"]}, "workplaceType": "unspecified",
        "salaryRange": {"min": 2000, "max": 3000, "currency": "GBP", "interval": "bi-week-salary"},
    }  # fmt: skip
    ad = listing_of(mirror, "lever", posting).ads["a"]
    assert ad.description == (
        "<div><p>Cook.</p></div><div><h3>You have</h3><ul><li>HACCP</li></ul></div><div>Tips &amp; meals</div>"
    )
    assert (ad.location, ad.secondary_locations, ad.workplace) == ("London", ("Leeds",), None)
    assert (ad.published_at[:10], ad.salary_min, ad.salary_period) == ("2026-06-29", 1000, "week")


def test_lever_is_asked_in_its_region_as_pasted_and_then_in_lower_case(mirror):
    mirror.serve("https://api.eu.lever.co/v0/postings/acme", [{"id": "a", "text": "Chef"}])
    assert list(read("lever", "eu/Acme").ads) == ["a"]
    assert mirror.requests[0].url == "api.eu.lever.co/v0/postings/Acme?mode=json"


def test_ashby_skips_unlisted_jobs_and_tells_hybrid_from_remote_and_salary_from_bonus(mirror):
    pay = [
        {"compensationType": "Bonus", "interval": "1 YEAR", "minValue": 5000},
        {"compensationType": "Salary", "interval": "1 MONTH", "currencyCode": "EUR", "minValue": 3000},
    ]
    hybrid = {"id": "a", "title": "Chef", "isRemote": True, "workplaceType": "Hybrid", "address": None}
    unlisted = {"id": "b", "title": "Cook", "isListed": False}
    (ad,) = listing_of(mirror, "ashby", hybrid | {"compensation": {"summaryComponents": pay}}, unlisted).ads.values()
    assert (ad.workplace, ad.salary_min, ad.salary_period) == ("Hybrid", 3000, "month")


@pytest.mark.parametrize("platform", CONNECTORS)
def test_a_reply_with_no_list_is_a_failure_and_an_empty_list_is_not(mirror, platform):
    assert listing_of(mirror, platform).is_complete
    for body in ({"ok": False}, b"<html>Maintenance</html>", b'{"jobs": [{"id"'):
        mirror.serve(APIS[platform].format("acme"), body)
        with pytest.raises(BadReply):
            read(platform)


def test_a_failure_on_a_later_page_keeps_the_earlier_ones_and_is_incomplete():
    class Paged(Lever):
        def pages(self, client, token):
            yield Page([{"id": "a", "text": "Chef"}])
            raise Busy("Not now.")

    listing = Paged().read(None, "acme")
    assert (list(listing.ads), listing.gap) == (["a"], "Not now.")


KEYS = [
    "location",
    "categories",
    "lists",
    "compensation",
    "offices",
    "metadata",
    "salaryRange",
    "pay_input_ranges",
    "address",
    "name",
    "value",
    "secondaryLocations",
    "summaryComponents",
    "allLocations",
    "min",
    "min_cents",
    "content",
    "description",
    "requisition_id",
]
JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("connector", CONNECTORS.values(), ids=CONNECTORS)
@given(junk=st.dictionaries(st.sampled_from(KEYS), JUNK))
def test_a_malformed_field_never_costs_the_ad(connector, junk):
    class Fed(type(connector)):
        def pages(self, client, token):
            yield Page([junk | {"id": 1, "title": "Chef", "text": "Chef"}])

    assert Fed().read(None, "acme").ads["1"].title == "Chef"


@pytest.mark.parametrize(
    ("token", "text", "name"),
    [
        ("eu/northwindfoods", "<h1>NORTHWIND FOODS</h1><p>Join Northwind Foods.</p>", "Northwind Foods"),
        ("souphq", "At <b>SoUp</b> we stir.", "SoUp"),
        ("blue-kettle", "We cook.", "Blue Kettle"),
    ],
)
def test_an_unnamed_employer_is_spelled_as_its_ads_spell_it(token, text, name):
    assert employer_name(token, [RawAd(title="Chef", description=text)]) == name


@pytest.mark.parametrize("platform", APIS)
def test_every_recorded_posting_is_read(mirror, shared, platform):
    recordings = sorted((shared / "ats/recordings" / platform).glob("*.list.json"))
    assert recordings
    for recording in recordings:
        reply = json.loads(recording.read_bytes())
        mirror.serve(APIS[platform].format("acme"), reply)
        ads = read(platform).ads.values()
        assert len(ads) == len(reply if platform == "lever" else reply["jobs"])
        assert all(ad.url and ad.location and ad.published_at and "&lt;p" not in ad.description for ad in ads)
        name = employer_name(token := recording.name.partition(".")[0], ads)
        assert name.replace(" ", "").lower() == token.lower()
