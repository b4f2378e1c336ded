import gzip
import itertools
import time
from ipaddress import IPv6Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam import fetch
from seam.fetch.network import is_public, require_public
from tests.support.mirror import Answer, running_mirror

PAGE = "https://jobs.example/list"
GZIP = {"Content-Encoding": "gzip"}


def get(url=PAGE, any_host=False, **limits):
    with fetch.Client(**limits) as client:
        return client.get(url, any_host=any_host)


@pytest.mark.parametrize(
    "address",
    [
        "0.0.0.0",
        "10.1.2.3",
        "100.64.0.1",
        "127.0.0.1",
        "169.254.1.1",
        "172.16.0.1",
        "192.0.0.100",
        "192.168.1.1",
        "198.18.0.1",
        "224.0.0.1",
        "240.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "::7f00:1",
        "fc00::1",
        "fe80::1",
        "fec0::1",
        "ff0e::1",
        "2001:db8::1",
    ],
)
def test_a_special_address_is_not_public(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1"])
def test_an_ordinary_address_is_public(address):
    assert is_public(ip_address(address))


@given(st.ip_addresses(v=4))
def test_wrapping_an_address_in_ipv6_changes_nothing(address):
    wrappers = (f"::ffff:{address}", f"64:ff9b::{address}", 0x2002 << 112 | int(address) << 80)
    assert {is_public(IPv6Address(wrapper)) for wrapper in wrappers} == {is_public(address)}


def test_one_private_address_among_a_names_addresses_refuses_it():
    require_public("jobs.example", ["93.184.216.34"])
    with pytest.raises(fetch.NotPublic):
        require_public("jobs.example", ["93.184.216.34", "10.0.0.1"])


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_loopback_is_reached_only_as_the_operators_mirror(mirror, monkeypatch, host):
    mirror.serve(PAGE, b"ads")
    assert get().content == b"ads"
    monkeypatch.delenv("JOBCACHE_FETCH_VIA")
    with pytest.raises(fetch.NotPublic):
        get(f"http://{host}:{mirror.server_port}/jobs.example/list")
    assert len(mirror.requests) == 1


def test_a_redirect_to_a_private_address_is_refused(mirror):
    with running_mirror() as inside:
        mirror.serve(PAGE, status=302, headers={"Location": f"{inside.url}/secret"})
        with pytest.raises(fetch.NotPublic):
            get(any_host=True)
        assert inside.requests == []


def test_a_redirect_leaves_the_host_only_when_asked_to(mirror):
    mirror.serve(PAGE, status=301, headers={"Location": "/new"})
    mirror.serve("https://jobs.example/new", status=307, headers={"Location": "https://other.example/all"})
    mirror.serve("https://other.example/all", b"ads")
    reply = get(any_host=True)
    assert (str(reply.url), reply.content) == ("https://other.example/all", b"ads")
    with pytest.raises(fetch.Moved, match="another site"):
        get()


@pytest.mark.parametrize("status", [301, 302, 303])
def test_a_post_is_never_followed_as_a_get(mirror, status):
    mirror.serve(PAGE, status=status, headers={"Location": "/new"})
    mirror.serve("https://jobs.example/new", b"ads")
    with fetch.Client() as client, pytest.raises(fetch.Moved, match="POST"):
        client.request("POST", PAGE, json={})
    assert (len(mirror.requests), get().content) == (1, b"ads")


@pytest.mark.parametrize(("body", "kept"), [(b"why", b"why"), (b"x" * 5000, b"")], ids=["short", "long"])
def test_a_refusal_carries_its_status_and_a_short_body(mirror, body, kept):
    mirror.serve(PAGE, body, status=403)
    with pytest.raises(fetch.Refused) as refusal:
        get()
    assert (refusal.value.status, refusal.value.content) == (403, kept)


def test_a_redirect_loop_ends(mirror):
    mirror.serve(PAGE, status=302, headers={"Location": PAGE})
    with pytest.raises(fetch.Moved, match="more than 5"):
        get()


@pytest.mark.parametrize("location", ["http://[", "ftp://jobs.example/", "https://jobs.example:x/"])
def test_a_malformed_redirect_is_a_named_refusal(mirror, location):
    mirror.serve(PAGE, status=302, headers={"Location": location})
    with pytest.raises(fetch.FetchError):
        get()


@pytest.mark.parametrize("url", ["ftp://jobs.example/", "https://me:pw@jobs.example/", "https://", "http://[", "jobs"])
def test_only_plain_web_addresses_are_fetched(mirror, url):
    with pytest.raises(fetch.BadUrl):
        get(url)
    assert mirror.requests == []


@pytest.mark.parametrize(
    ("status", "refusal"), [(404, fetch.Missing), (410, fetch.Missing), (403, fetch.Refused), (503, fetch.Busy)]
)
def test_a_status_has_a_named_refusal(mirror, status, refusal):
    mirror.serve(PAGE, status=status)
    with pytest.raises(refusal, match=f"jobs.example answered {status}"):
        get()


def test_a_busy_server_says_how_long_to_wait(mirror):
    mirror.serve(PAGE, status=429, headers={"Retry-After": "120"})
    with pytest.raises(fetch.Busy) as busy:
        get()
    assert busy.value.retry_after == 120


@pytest.mark.parametrize(("pack", "headers"), [(bytes, {}), (gzip.compress, GZIP)])
def test_the_size_limit_counts_decompressed_bytes(mirror, pack, headers):
    mirror.serve(PAGE, pack(b"a" * 100_000), headers=headers)
    assert len(get(max_bytes=100_000).content) == 100_000
    with pytest.raises(fetch.TooLarge):
        get(max_bytes=99_999)


@pytest.mark.parametrize(("body", "headers"), [(b"[]", {"Content-Length": 99}), (gzip.compress(b"[]")[:-6], GZIP)])
def test_a_cut_off_body_is_refused(mirror, body, headers):
    mirror.serve(PAGE, body, headers=headers)
    with pytest.raises(fetch.BadReply):
        get()


def test_a_server_that_drips_is_left_at_the_deadline(mirror):
    mirror.serve(PAGE, (time.sleep(0.02) or b"a" for _ in itertools.count()))
    with pytest.raises(fetch.TooSlow):
        get(seconds=0.2)


def test_a_server_that_is_down_is_unreachable(monkeypatch):
    with running_mirror() as stopped:
        monkeypatch.setenv("JOBCACHE_FETCH_VIA", stopped.url)
    with pytest.raises(fetch.Unreachable):
        get()


def test_a_request_says_who_asks_and_carries_its_query_body_and_headers(mirror):
    mirror.serve(PAGE, lambda request: Answer(status=304 if request.headers["If-None-Match"] == "v1" else 500))
    with fetch.Client() as client:
        reply = client.request("POST", f"{PAGE}?finder=a;b=1,c", json={"page": 2}, headers={"If-None-Match": "v1"})
    (request,) = mirror.requests
    assert (reply.status, request.url, request.body) == (304, "jobs.example/list?finder=a;b=1,c", b'{"page":2}')
    assert request.headers["User-Agent"].startswith("JobCache/")
