from io import StringIO

from django.core.management import call_command
from django.utils import timezone

from seam.messages.facts import Interaction
from tests.support import lanes
from tests.support.corpus import ad, publish
from zones.core.capture.models import Ad, Board
from zones.core.console import hosts
from zones.core.console.operations import issue_sign_in_token


def status():
    output = StringIO()
    call_command("status", stdout=output)
    return " ".join(output.getvalue().split())


def test_the_command_and_the_front_page_show_what_waits_and_what_fails(databases, client):
    publish(ad("Nurse"), ad("Welder"))
    Ad.objects.filter(title="Nurse").update(pending="backfill")
    Board.objects.create(platform="lever", token="acme", failures=3, problem="It answered <b>500</b>.\x1b[2J")
    lanes.record(lanes.join(), Interaction("saved", lanes.ROLES[0]))
    lanes.run()
    text = status()
    for expected in (
        "index up to date",
        "Ads to publish 1",
        "From persons nothing waiting",
        "! Failing: 1 board lever/acme",
    ):
        assert expected in text
    assert "\x1b" not in text
    page = client.get(f"/admin/sign-in/{issue_sign_in_token(now=timezone.now())}", follow=True).text
    assert "Ads to publish" in page and "It answered &lt;b&gt;500" in page


def test_a_missing_part_and_a_differing_secret_are_named(databases):
    assert "is not running" in status()
    web = hosts.Host("ash", "/data", {"web server": True, "index follower": False}, 4, "one")
    for host in (web, hosts.Host("elm", "/data", {"default worker": True, "embed worker": True}, 4, "other")):
        hosts.report(databases.redis_url, host)
    text = status()
    assert "! Host ash web server, index follower (restarting); index at version 4" in text
    assert "! No host runs capture worker, scheduler" in text and "! Secrets" in text
    hosts.withdraw(databases.redis_url, web)
    assert "ash" not in status().split()
