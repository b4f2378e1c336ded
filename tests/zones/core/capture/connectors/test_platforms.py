import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.fetch import BadReply, Busy, Client
from zones.core.capture.connectors import CONNECTORS, UnknownBoard, locate, sample
from zones.core.capture.connectors.base import Entry, Page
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
        return sample.read(CONNECTORS[platform], client, token)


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
        ("jobs.smartrecruiters.com/Acme/744-chef", "smartrecruiters/Acme"),
        ("https://jobs.smartrecruiters.com/oneclick-ui/company/Acme/publication/1b2c", "smartrecruiters/Acme"),
        ("https://acme.recruitee.com/l/de/o/koch", "recruitee/acme"),
        ("https://apply.workable.com/Acme/j/AB12/", "workable/acme"),
        ("acme.workable.com/jobs/1", "workable/acme"),
        ("https://acme.wd5.myworkdayjobs.com/en-US/2/job/Leeds/Chef_R1", "workday/acme|wd5|2"),
        ("https://wd3.myworkdaysite.com/fr-FR/recruiting/acme/External/job/x", "workday/acme|wd3|External"),
        (
            "a.fa.ocs.oraclecloud26.com/hcmUI/CandidateExperience/de/sites/X/job/7",
            "oracle/a.fa.ocs.oraclecloud26.com|X",
        ),
        ("https://eu-acme.icims.com/jobs/7/chef/job", "icims/eu-acme.icims.com"),
        ("https://jobs.acme.example/careersection/ex/jobdetail.ftl?job=7", "taleo/jobs.acme.example|ex"),
        ("a.tbe.taleo.net/a04/ats/careers/v2/viewRequisition?org=A&cws=3&rid=1", "taleo/a.tbe.taleo.net/a04|A|3"),
        ("https://acme.jobs.personio.de/job/7", "personio/acme"),
        ("https://acme.na.teamtailor.com/jobs/7-chef", "teamtailor/acme.na.teamtailor.com"),
        ("https://acme.bamboohr.com/careers/7", "bamboohr/acme"),
        ("https://acme.breezy.hr/p/7-chef", "breezy/acme"),
        ("https://ats.rippling.com/en-GB/acme/jobs/1b2c", "rippling/acme"),
        ("https://acme.pinpointhq.com/en/postings/1b2c", "pinpoint/acme"),
        ("https://acme.example/careers/chef", "site/acme.example"),
        ("https://jobs.lever.co.example/acme", "site/jobs.lever.co.example"),
        ("https://jobs.example/companies/acme/7-chef", "site/jobs.example/companies/acme"),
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
        "https://apply.workable.com/j/AB12", "https://boards.greenhouse.io/embed/job_app?token=1",
        "https://acme.example/jobs?gh_jid=1", "acme", "https://www.bamboohr.com", "mailto:a@acme.example",
        "https://acme.wd5.myworkdayjobs.com/en-US", "ftp://acme.example",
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


@pytest.mark.parametrize("platform", APIS)
def test_a_reply_with_no_list_is_a_failure_and_an_empty_list_is_not(mirror, platform):
    assert listing_of(mirror, platform).listing.is_complete
    for body in ({"ok": False}, b"<html>Maintenance</html>", b'{"jobs": [{"id"'):
        mirror.serve(APIS[platform].format("acme"), body)
        with pytest.raises(BadReply):
            read(platform)


def test_a_failure_on_a_later_page_keeps_the_earlier_ones_and_is_incomplete():
    class Paged(Lever):
        def pages(self, listing, token):
            yield Page([{"id": "a", "text": "Chef"}])
            raise Busy("Not now.")

    found = sample.read(Paged(), None, "acme")
    assert (list(found.ads), found.listing.gap) == (["a"], "Not now.")


KEYS = """location categories lists compensation offices metadata salaryRange pay_input_ranges address name value
secondaryLocations summaryComponents allLocations min min_cents content description requisition_id jobLocation
baseSalary addressCountry hiringOrganization identifier locations salary jobAd department _jobposting workLocations
additionalLocations jobDescriptions employmentType applicantLocationRequirements""".split()  # noqa: SIM905
TITLED = {
    **dict.fromkeys(("title", "text", "name", "Title", "jobOpeningName"), "Chef"),
    "id": "1",
    "site": "",
    "url": "",
    "copies": [],
    "slots": [],
    "page": {},
    "card": {"id": "1", "place": "", "requisition": ""},
}
TOKENS = {"workday": "a|wd1|b", "oracle": "a|b", "taleo": "a|b"}
JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("connector", CONNECTORS.values(), ids=CONNECTORS)
@settings(max_examples=20)
@given(junk=st.dictionaries(st.sampled_from(KEYS), JUNK))
def test_a_malformed_field_never_costs_the_ad(connector, junk):
    class Fed(type(connector)):
        def detail(self, client, token, row):
            return row

    assert Fed().ad(None, TOKENS.get(connector.platform, "acme"), Entry("1", 0, junk | TITLED)).title == "Chef"


@pytest.mark.parametrize(
    ("token", "text", "name"),
    [
        ("northwindfoods", "<h1>NORTHWIND FOODS</h1><p>Join Northwind Foods.</p>", "Northwind Foods"),
        ("souphq", "At <b>SoUp</b> we stir.", "SoUp"),
        ("blue-kettle", "We cook.", "Blue Kettle"),
    ],
)
def test_an_unnamed_employer_is_spelled_as_its_ads_spell_it(token, text, name):
    assert employer_name(token, [RawAd(title="Chef", description=text)]) == name


def test_recruitee_falls_back_on_json_and_never_takes_401_for_an_empty_board(mirror):
    feed, api = "https://acme.recruitee.com/api/feeds/offers.xml", "https://acme.recruitee.com/api/offers/"
    mirror.serve(api, {"offers": [{"id": 1, "title": "Chef", "published_at": "2026-07-13 13:42:26 UTC"}]})
    assert read("recruitee").ads["1"].published_at == "2026-07-13T13:42:26Z"
    mirror.serve(api, status=401)
    mirror.serve(feed, b"<html/>")
    with pytest.raises(BadReply):
        read("recruitee")
    mirror.serve(feed, b"<jobs><job><reference>a</reference><title>Chef\x0b</title><city>Ede</city></job></jobs>")
    assert (read("recruitee").ads["a"].title, read("recruitee").ads["a"].location) == ("Chef", "Ede")


def test_personio_looks_for_missing_text_in_another_language(mirror):
    feed = "<workzag-jobs><position><id>1</id><name>Koch</name>{}</position></workzag-jobs>"
    text = "<jobDescriptions><jobDescription><value>Kochen</value></jobDescription></jobDescriptions>"
    mirror.serve("https://acme.jobs.personio.de/xml", feed.format("").encode())
    mirror.serve("https://acme.jobs.personio.de/xml?language=de", feed.format(text).encode())
    assert read("personio").ads["1"].description == "<div>Kochen</div>"


def test_workable_merges_a_job_that_is_sent_once_for_each_site(mirror):
    jobs = [
        {"shortcode": "A", "title": "Chef", "city": city, "telecommuting": city == "York"} for city in ("Leeds", "York")
    ]
    mirror.serve("https://apply.workable.com/api/v1/widget/accounts/acme", {"name": "Acme", "jobs": jobs})
    (ad,) = read("workable").ads.values()
    assert (ad.company, ad.location, ad.secondary_locations, ad.workplace) == (
        "Acme",
        "Leeds",
        ("York (Remote)",),
        None,
    )


def test_a_taleo_search_that_falls_short_is_partial_unless_its_sitemap_has_the_rest(mirror):
    site, row = "https://acme.taleo.net/careersection", {"contestNo": "1", "column": ["Chef"]}
    script = "api.fillList('requisitionDescriptionInterface', 'descRequisition', ['Cook\\'s mate','2','!*!a%5C: 5%+']);"
    mirror.serve(f"{site}/ex/jobsearch.ftl", b"portalNo: '7'")
    mirror.serve(f"{site}/rest/jobboard/searchjobs", {"requisitionList": [row], "pagingData": {"totalCount": 2}})
    mirror.serve(f"{site}/ex/jobdetail.ftl", f"<script>{script}</script>".encode())
    assert "counts 2 postings but sent 1" in read("taleo", "acme.taleo.net|ex").listing.gap
    mirror.serve(
        f"{site}/sitemap.jss", f"<urlset><url><loc>{site}/ex/jobdetail.ftl?job=2</loc></url></urlset>".encode()
    )
    found = read("taleo", "acme.taleo.net|ex")
    assert found.listing.is_complete
    assert (found.ads["2"].title, found.ads["2"].description) == ("Cook's mate", "<div>a: 5%+</div>")
