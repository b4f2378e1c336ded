import gzip
import json

import pytest

from seam.fetch import BadReply, Busy, Client, Missing, Refused
from zones.core.capture.connectors import job_posting, locate
from zones.core.capture.connectors.sample import read

SITE = "https://kettle.example"


def page(*postings, links=()):
    data = json.dumps({"@graph": [{"@type": "WebSite"}, *({"@type": ["JobPosting"]} | one for one in postings)]})
    anchors = "".join(f'<a href="{link}">a</a>' for link in links)
    scripts = "".join(f'<script type="application/ld+json">{script}</script>' for script in ("{", data))
    return (scripts + anchors).encode()


def sitemap(*paths, root="urlset", item="url"):
    return f"<{root}>{''.join(f'<{item}><loc>{SITE}{path}</loc></{item}>' for path in paths)}</{root}>".encode()


def sample():
    with Client() as client:
        connector, token = locate(f"{SITE}/careers")
        return read(connector, client, token)


def titles():
    return sorted(ad.title for ad in sample().ads.values())


def test_jobs_are_found_through_nested_sitemaps_and_within_robots_txt(mirror):
    mirror.serve(f"{SITE}/robots.txt", f"User-agent: *\nDisallow: /jobs/s*t$\nSitemap: {SITE}/all.xml".encode())
    mirror.serve(f"{SITE}/all.xml", sitemap("/a.xml.gz", "/all.xml", root="sitemapindex", item="sitemap"))
    mirror.serve(f"{SITE}/a.xml.gz", gzip.compress(sitemap("/about", "/jobs", "/jobs/chef", "/jobs/secret")))
    mirror.serve(f"{SITE}/jobs/chef", page({"title": "Chef"}))
    found = sample()
    assert (found.listing.is_complete, list(found.ads)) == (True, [f"{SITE}/jobs/chef"])
    assert not [request for request in mirror.requests if "secret" in request.url or "about" in request.url]


def test_nothing_is_read_where_robots_txt_forbids_it_or_fails(mirror):
    for body, status, refusal in ((b"User-agent: jobcache\nDisallow: /", 200, Refused), (b"", 503, Busy)):
        mirror.serve(f"{SITE}/robots.txt", body, status=status)
        with pytest.raises(refusal):
            sample()
    assert {request.url for request in mirror.requests} == {"kettle.example/robots.txt"}


def test_a_page_that_lost_its_markup_stays_listed(mirror):
    mirror.serve(f"{SITE}/sitemap.xml", sitemap("/jobs/chef"))
    mirror.serve(f"{SITE}/jobs/chef", b"<p>Slow down</p>")
    found = sample()
    assert (list(found.unreadable), found.closed) == ([f"{SITE}/jobs/chef"], set())


def test_one_page_may_hold_every_posting(mirror):
    mirror.serve(f"{SITE}/sitemap.xml", sitemap("/", "/careers"))
    mirror.serve(f"{SITE}/careers", page({"title": "Chef"}, {"title": "Waiter"}))
    assert titles() == ["Chef", "Waiter"]


def test_without_a_sitemap_links_are_followed_and_the_listing_is_partial(mirror):
    with pytest.raises(Missing, match="no home page"):
        sample()
    mirror.serve(f"{SITE}/", page())
    with pytest.raises(BadReply, match="no sitemap"):
        sample()
    mirror.serve(f"{SITE}/careers", page(links=["/careers/chef", "https://other.example/jobs/1"]))
    mirror.serve(f"{SITE}/careers/chef", page({"title": "Chef"}))
    assert (titles(), sample().listing.is_complete) == (["Chef"], False)


@pytest.mark.parametrize(
    ("posting", "expected"),
    [
        ({"description": "&lt;p&gt;Cook&lt;/p&gt;"}, {"description": "<p>Cook</p>"}),
        ({"description": "<p>a &lt; b</p>"}, {"description": "<p>a &lt; b</p>"}),
        ({"description": "A", "skills": "B & C"}, {"description": "<div>A</div><h3>Skills</h3><div>B &amp; C</div>"}),
        (
            {"jobLocation": {"address": {"addressLocality": "UNAVAILABLE", "addressCountry": {"name": ["US", "US"]}}}},
            {"location": "US", "country": "US"},
        ),
        (
            {"jobLocationType": "TELECOMMUTE", "applicantLocationRequirements": {"name": "Spain"}},
            {"location": "Remote, Spain", "workplace": "Remote"},
        ),
        (
            {"baseSalary": {"currency": "EUR", "value": {"value": "18.50", "unitText": "HOUR"}}},
            {"salary_min": 18.5, "salary_max": 18.5, "salary_period": "hour"},
        ),
        ({"baseSalary": {"currency": "", "value": {"minValue": ""}}}, {"salary_text": None}),
        ({"salaryCurrency": "USD $20 - USD $25 /Hr."}, {"salary_text": "USD $20 - USD $25 /Hr."}),
    ],
)
def test_markup_is_read_in_each_of_its_forms(posting, expected):
    assert expected.items() <= job_posting.fields(posting).items()
