"""What guards an instance that other people use."""

import os
import re
import subprocess
import sys
from ipaddress import ip_network

import pytest
from django.test import Client, RequestFactory
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from config.home import Home
from config.safety import faults
from config.stores import Stores
from tests.support.workspaces import Person
from web.limits import client_address
from zones.core.console.operations import issue_sign_in_token

SECRET = "0123456789abcdef" * 2
BEHIND_TLS = {"JOBCACHE_BASE_URL": "https://jobs.example.org", "JOBCACHE_TRUSTED_PROXIES": "127.0.0.1"}


def sign_in(client, **options):
    return client.get(f"/admin/sign-in/{issue_sign_in_token(now=timezone.now())}", **options)


@pytest.mark.parametrize(
    ("environment", "options", "database", "expected"),
    [
        ({}, {}, "", []),
        ({}, {}, "postgresql://me:short@db.example.org/x", []),
        ({}, {"listen": "0.0.0.0"}, "", ["E001"]),
        ({"JOBCACHE_BASE_URL": "http://192.168.1.5:8000"}, {"listen": "0.0.0.0"}, "", []),
        ({}, {"in_parts": True}, "", ["E001", "E004", "E004", "E005"]),
        (BEHIND_TLS, {}, "postgresql://me:short@db.example.org/x", ["E006"]),
        (BEHIND_TLS | {"JOBCACHE_SECRET": SECRET}, {"in_parts": True}, f"postgresql://me:{SECRET}@db/x", []),
    ],
)
def test_settings_are_asked_for_only_when_others_can_come(
    environment, options, database, expected, monkeypatch, tmp_path
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    stores = Stores(Home(tmp_path), database, database and "redis://cache")
    assert [fault.id for fault in faults(stores, **options)] == expected


THROUGH_THE_PROXY = """
import django
django.setup()
from django.core.management import call_command
from django.test import Client
call_command("check", deploy=True, fail_level="WARNING")
def get(path, scheme):
    return Client().get(path, headers={"Host": "jobs.example.org", "X-Forwarded-Proto": scheme})
page = get("/admin/login/", "https")
print(page.status_code, page["Strict-Transport-Security"], get("/w/", "http")["Location"])
"""


def test_behind_tls_the_deployment_check_is_clean_and_http_is_left():
    environment = os.environ | BEHIND_TLS | {"DJANGO_ALLOW_ASYNC_UNSAFE": ""}
    output = subprocess.check_output([sys.executable, "-c", THROUGH_THE_PROXY], env=environment, text=True)
    assert "no issues" in output and "200 max-age=31536000 https://jobs.example.org/w/" in output


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("::ffff:10.0.0.1", "203.0.113.9:4711", "203.0.113.9"),
        ("10.0.0.1", "[2001:db8::1]:4711", "2001:db8::1"),
        ("10.0.0.1", "198.51.100.1, unknown", "10.0.0.1"),
    ],
)
def test_only_trusted_proxies_may_name_the_client(settings, peer, forwarded, client):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert client_address(RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == client


@given(claimed=st.text())
def test_nothing_that_a_visitor_sends_changes_their_address(settings, claimed):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    request = RequestFactory().get("/", REMOTE_ADDR="10.0.0.1", HTTP_X_FORWARDED_FOR=f"{claimed}, 203.0.113.9")
    assert client_address(request) == "203.0.113.9"


def test_sign_in_attempts_are_limited_for_each_client(databases, client):
    statuses = [client.get("/admin/sign-in/wrong").status_code for _ in range(41)]
    assert statuses[0] == 403 and 429 in statuses
    assert sign_in(client, REMOTE_ADDR="203.0.113.9").status_code == 302


def addresses(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from addresses(pattern.url_patterns, route)
        else:
            route = re.sub(r"<uuid:\w+>", "00000000-0000-0000-0000-000000000000", route)
            yield re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "1", route)


@pytest.mark.parametrize("headers", [{"Origin": "https://elsewhere.example"}, {"Sec-Fetch-Site": "same-site"}])
def test_no_route_takes_a_write_with_our_cookies_from_another_site(databases, headers):
    client = Client()
    sign_in(client)
    client.cookies["workspace"] = Person.in_process().token
    pages = [path for path in addresses(get_resolver().url_patterns) if not path.startswith(("/api/", "/mcp/"))]
    assert len(pages) > 100
    assert [path for path in pages if client.post(path, headers=headers).status_code != 403] == []
    assert client.delete("/api/v1/workspace").status_code == 401
    assert client.post("/w/settings/link-saved", headers={"Sec-Fetch-Site": "same-origin"}).status_code == 302


def test_the_console_works_under_the_content_security_policy(live_server, page):
    complaints = []
    page.on("console", lambda message: complaints.append(message.text) if message.type == "error" else None)
    response = page.goto(f"{live_server.url}/admin/sign-in/{issue_sign_in_token(now=timezone.now())}")
    assert response.headers["content-security-policy"].startswith("default-src 'self'")
    for name in ("core_board_changelist", "core_board_add", "starter"):
        assert page.goto(live_server.url + reverse(f"admin:{name}")).ok
    assert complaints == []


def test_metrics_are_for_loopback_or_the_token_and_name_only_routes(databases, client, settings):
    client.get("/roles/marzipan?q=nougat")
    text = client.get("/metrics").text
    assert 'route="/roles/<str:role_id>"' in text and 'jobcache_backlog{kind="ads_to_publish"} 0' in text
    assert "marzipan" not in text and "nougat" not in text
    assert client.get("/metrics", REMOTE_ADDR="203.0.113.9").status_code == 404
    assert client.get("/metrics", headers={"X-Forwarded-For": "203.0.113.9"}).status_code == 404
    settings.BASE_URL = "https://jobs.example.org"
    assert client.get("/metrics").status_code == 404
    settings.METRICS_TOKEN = SECRET
    for token, status in ((SECRET, 200), ("wrong", 404)):
        headers = {"Authorization": f"Bearer {token}", "Host": "10.0.0.7:8000"}
        assert client.get("/metrics", REMOTE_ADDR="203.0.113.9", headers=headers).status_code == status


def test_a_load_balancer_may_ask_for_health_by_the_hosts_own_address(databases, client):
    statuses = [client.get(path, headers={"Host": "10.0.0.7:8000"}).status_code for path in ("/healthz", "/")]
    assert statuses == [200, 400]
