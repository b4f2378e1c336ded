"""Every connector against replies recorded from the real services."""

import csv
import re
from datetime import UTC, datetime

import httpx
import pytest

from seam.fetch import Missing, Reply
from zones.core.capture.connectors import CONNECTORS, locate
from zones.core.capture.connectors.base import Entry, Unreadable
from zones.core.reading.dates import read_dates

TOKENS = {"workday": "a|wd1|b", "oracle": "a.fa.oraclecloud.com|b", "taleo": "a.taleo.net|b", "icims": "a.icims.com"}
BUSINESS_EDITION = "phh.tbe.taleo.net/phh04|NFINDY|37"
# Of interfaces that no connector calls: the list has the text, and Workable's v2 and v3 have a daily quota.
UNUSED = re.compile(r"(greenhouse|lever|workable)/.*\.detail|list-v3")
EMPTY_PAGE = "taleo/hdr.detail-193686.html"


class Replay:
    """A client that answers with one recording, and with the page that a platform wants read first."""

    def __init__(self, folder, recording):
        self.recording = recording
        self.content = (folder / recording["file"]).read_bytes()
        self.before = {"/hcmUI/": (folder / "oracle/mayo.site.html").read_bytes(), "jobsearch.ftl": b"portalNo: '1'"}

    def get(self, url, **_):
        if self.recording["http_status"] != "200":
            raise Missing("Recorded so.")
        content = next((page for part, page in self.before.items() if part in url), self.content)
        return Reply(httpx.URL(url), 200, httpx.Headers(), content)

    def get_json(self, url):
        return self.get(url).json()

    def request(self, method, url, **_):
        return self.get(url)


@pytest.fixture
def recorded(shared):
    """The recordings of one platform and kind, each with its token and client."""
    folder = shared / "ats/recordings"
    rows = list(
        csv.DictReader((folder / "SOURCES.tsv").read_text().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    )

    def find(platform, kind):
        for row in rows:
            name = row["file"]
            if name.startswith({"site": "jsonld"}.get(platform, platform)) and kind in name and not UNUSED.search(name):
                yield (
                    row,
                    BUSINESS_EDITION if "tbe-" in name else TOKENS.get(platform, "a.example"),
                    Replay(folder, row),
                )

    return find


def assert_sound(ad, name):
    assert ad.url.startswith("http"), name
    assert not re.search(r"&lt;p|%3C|UNAVAILABLE|\\n", ad.description + (ad.location or "")), name
    if ad.published_at:
        assert read_dates(ad, datetime(2027, 1, 1, tzinfo=UTC)).posted, name


def ad_of(connector, token, client):
    name = client.recording["file"].partition("detail-")[2].partition(".")[0]
    row = {"id": name, "Id": name, "uuid": name, "api": "https://a", "site": "b", "delay": 0, "externalPath": "/job/a"}
    row |= {"place": "", "requisition": ""} | (
        {"id": f"https://a.example/{name}"} if connector.platform == "site" else {}
    )
    return connector.ad(client, token, Entry(name, 0, row))


@pytest.mark.parametrize("platform", sorted(CONNECTORS.keys() - {"site"}))
def test_every_recorded_list_gives_its_postings(recorded, platform):
    connector, lists = CONNECTORS[platform], list(recorded(platform, ".list"))
    assert lists
    for row, token, client in lists:
        listing = connector.listing(client, token)
        if row["http_status"] != "200":
            with pytest.raises(Missing):
                list(listing)
            continue
        entries = [entry for page in listing for entry in page]
        assert len(entries) == (12 if "pythian" in row["file"] else int(row["postings"])), row["file"]
        if row["fidelity"] == "whole" and platform not in ("icims", "workday", "smartrecruiters", "oracle"):
            assert listing.is_complete, row["file"]
        if listing.total > len(entries) or b'rel="next"' in client.content or b"next_url" in client.content:
            assert not listing.is_complete, row["file"]
        for ad in (connector.ad(client, token, entry) for entry in entries if connector.whole_board):
            assert_sound(ad, row["file"])
            assert ad.location or "carrtalent" in row["file"], row["file"]
            assert ad.published_at or platform == "pinpoint", row["file"]


@pytest.mark.parametrize("platform", [name for name, one in CONNECTORS.items() if not one.whole_board])
def test_every_recorded_posting_gives_an_ad_or_says_that_it_closed(recorded, platform):
    details = list(recorded(platform, ".detail"))
    assert details
    for row, token, client in details:
        if row["postings"] == "0" or row["file"] == EMPTY_PAGE:
            with pytest.raises(Missing if row["postings"] == "0" else Unreadable):
                ad_of(CONNECTORS[platform], token, client)
        else:
            ad = ad_of(CONNECTORS[platform], token, client)
            assert_sound(ad, row["file"])
            assert len(ad.description) > 100, row["file"]
            assert ad.location or platform == "taleo", row["file"]


def test_every_listed_address_names_its_platform_and_token(shared):
    for row in csv.DictReader((shared / "ats/boards.csv").read_text().splitlines()):
        connector, token = locate(row["url"])
        assert connector.platform == row["platform"], row["url"]
        assert locate(connector.board_url(token)) == (connector, token)
        # Oracle's site number and Taleo's portal are read from the page.
        parts = {"oracle": 1, "taleo": 2}.get(connector.platform, 3)
        assert not row["token"] or token.lower().split("|")[:parts] == row["token"].lower().split("|")[:parts]
