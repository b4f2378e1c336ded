import json
import re
import smtplib
from datetime import date
from email import message_from_bytes, policy
from xml.etree import ElementTree

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from config.errors import SetupError
from config.mail import mail_settings
from tests.support.corpus import ad, publish, search
from web.labels import one_line
from zones.careervector.alerts import sending, webhooks
from zones.careervector.alerts.digests import Digest, Line
from zones.careervector.alerts.types import MAX_ATTEMPTS

MARKUP = "Nurse @everyone <!channel> *now* [x](https://evil.example)"


@pytest.fixture
def found(alerts):
    alerts.save()
    publish(ad("Nurse"))


def test_each_pace_is_kept(alerts, workers, hook):
    for q, pace in (("nurse", "at_once"), ("baker", "daily"), ("welder", "never")):
        alerts.save(q, pace=pace)
    publish(ad("Nurse"), ad("Baker"), ad("Welder"))
    workers.run()
    workers.run(hours=23)
    assert len(hook()) == 1
    workers.run(hours=1)
    assert [[role["title"] for role in body["roles"]] for body in hook()] == [["Nurse"], ["Baker"]]
    assert len(alerts.titles()) == 3


def test_what_is_muted_or_deleted_before_the_digest_is_left_out(api, alerts, workers, hook):
    alerts.save(pace="daily")
    baker = alerts.save("baker", pace="daily")
    publish(ad("Day Nurse"), ad("Night Nurse"), ad("Baker"))
    workers.run()
    api.post("/api/v1/workspace/mutes", {"kind": "word", "value": "night"})
    alerts.call("delete", f"/{baker['id']}", status=204)
    workers.run(days=1)
    assert [role["title"] for role in hook()[0]["roles"]] == alerts.titles() == ["Day Nurse"]


def test_a_failing_channel_backs_off_stops_and_is_restarted_by_a_test(alerts, workers, hook, mirror, found):
    mirror.serve("hooks.example/in", status=503)
    workers.run()
    workers.run(minutes=1)
    channel = alerts.channel()
    assert (len(hook()), channel["state"]) == (1, "retrying")
    assert channel["last_error"] == "hooks.example answered 503 Service Unavailable."
    for _ in range(MAX_ATTEMPTS + 2):
        workers.run(hours=7)
    assert (len(hook()), len({body["id"] for body in hook()})) == (MAX_ATTEMPTS, 1)
    assert alerts.channel()["state"] == "stopped"
    mirror.serve("hooks.example/in")
    assert alerts.call("post", f"/channels/{channel['id']}/test")["state"] == "working"
    workers.run()
    assert [(body["test"], body["total"]) for body in hook()[MAX_ATTEMPTS:]] == [(True, 0), (False, 1)]


def test_a_sender_that_dies_is_followed_by_one_repeat_with_the_same_id(workers, hook, found, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sending, "_settle", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            workers.run()
    workers.run()
    assert len(hook()) == 1  # still leased
    workers.run(minutes=3)
    workers.run(days=1)
    first, second = hook()
    assert first == second


def test_an_unforeseen_fault_logs_no_address(alerts, workers, hook, found, monkeypatch, caplog):
    monkeypatch.setattr(sending, "deliver", lambda channel, _: int(channel.address))
    workers.run()
    assert "ValueError" in caplog.text
    assert "hooks.example" not in caplog.text
    assert alerts.channel()["state"] == "retrying"


def test_a_redirect_that_drops_the_message_is_no_success(alerts, workers, hook, mirror, found):
    mirror.serve("hooks.example/in", status=302, headers={"Location": "/login"})
    mirror.serve("hooks.example/login")
    workers.run()
    assert "redirects" in alerts.channel()["last_error"]


@pytest.mark.parametrize(
    ("kind", "address"),
    [
        ("json", "hooks.example/in"),
        ("json", "https://name:secret@hooks.example/in"),
        ("json", "http://["),
        ("json", "https://hooks.example:99999/in"),
        ("ntfy", "https://ntfy.example/"),
        ("email", "robin@example.org\nBcc: kim@example.org"),
        ("email", "robin@example.org, kim@example.org"),
    ],
)
def test_a_malformed_address_is_refused(alerts, outbox, kind, address):
    assert "address" in alerts.add(kind, address, 400)["detail"]


def test_a_webhook_on_this_machine_is_refused(alerts, mirror):
    assert "not on the public internet" in alerts.add("json", f"{mirror.url}/in", 400)["detail"]


def test_an_ads_words_stay_text_in_chat(mine, alerts, workers, mirror):
    for kind, path in (("ntfy", "topic"), ("slack", "s"), ("discord", "d")):
        mirror.serve(f"{kind}.example/{'' if kind == 'ntfy' else path}")
        alerts.add(kind, f"https://{kind}.example/{path}")
    alerts.save(name="<!here> @here")
    publish(ad(MARKUP))
    workers.run()
    sent = {request.url.partition(".")[0]: json.loads(request.body) for request in mirror.requests}
    assert [channel["last_error"] for channel in alerts.call("get")["channels"]] == [None] * 3
    assert (sent["ntfy"]["topic"], search().roles[0].title in sent["ntfy"]["message"]) == ("topic", True)
    assert sent["discord"]["allowed_mentions"] == {"parse": []}
    assert not re.search(r"@everyone|@here|(?<!\\)(<!|\[x|\*now)", sent["discord"]["content"])
    assert not re.search("<|@here", sent["slack"]["text"])
    assert [block["type"] for block in sent["slack"]["blocks"]] == ["rich_text"]
    assert mine.token not in str(sent)


@given(st.text(max_size=300), st.integers(1, 20))
def test_a_message_fits_its_service_and_counts_what_it_leaves_out(title, count):
    line = Line("0", one_line(title * 9, 150), None, one_line(title, 150), date.min, "https://example.org/" + "x" * 400)
    digest = Digest("id", count, (line,) * count)
    assert len(line.title.splitlines()) <= 1
    for text, limit in ((webhooks._discord(digest)["content"], 2_000), (webhooks._ntfy(digest)["message"], 4_096)):
        left_out = count - text.count(line.url)
        assert len(text) <= limit
        assert left_out < count
        assert not left_out or f"And {left_out} more" in text


def test_with_no_mail_server_email_says_so(alerts, pages):
    assert alerts.add("email", "robin@example.org", 400)["detail"] == "Email is not set up here."
    assert "Email is not set up here" in pages.get("/w/alerts/settings").text


def test_an_address_gets_nothing_until_its_owner_confirms(alerts, workers, outbox, found):
    alerts.add("email", "robin@example.org")
    link = re.search(r"/w/alerts/confirm/\S+", outbox.pop().body)[0]
    assert Client().get(link).status_code == 200  # as a mail scanner does
    assert Client().post(link[:-2]).status_code == 404
    assert Client().post(link.replace("confirm", "unsubscribe")).status_code == 404
    workers.run()
    assert (outbox, alerts.channel()["state"]) == ([], "unconfirmed")
    Client().post(link)
    publish(ad("Ward Nurse"))
    workers.run()
    assert [(mail.to, mail.subject) for mail in outbox] == [(["robin@example.org"], "1 new role for nurse")]


def test_one_click_unsubscribes_with_no_cookie(mine, alerts, workers, outbox, confirmed):
    alerts.save(name="Wards\r\nBcc: =?utf-8?q?x?=")
    publish(ad("Nurse"))
    workers.run()
    raw = outbox[0].message().as_bytes()
    mail = message_from_bytes(raw, policy=policy.default)
    assert (mail["Subject"], mail["Bcc"]) == ("1 new role for Wards Bcc: = ?utf-8?q?x?=", None)
    assert (mail.get_content_type(), mail["List-Unsubscribe-Post"]) == ("text/plain", "List-Unsubscribe=One-Click")
    assert mine.token.encode() not in raw
    link = re.search(rb"List-Unsubscribe:\s+<http://[^/]+(\S+)>", raw)[1].decode()
    assert (Client().get(link).status_code, alerts.channel()["state"]) == (200, "working")
    for _ in range(2):
        answer = Client().post(link, {"List-Unsubscribe": "One-Click"}, headers={"Origin": "https://mail.example"})
        assert (answer.status_code, dict(answer.cookies)) == (200, {})
    assert alerts.call("get")["channels"] == []


def test_one_mailbox_gets_three_confirmations_a_day_whoever_asks(other_alerts, outbox):
    for address in ("robin@example.org", "Robin+1@example.org", "ro.bin@EXAMPLE.org"):
        other_alerts().add("email", address)
    last = other_alerts()
    assert "to this address" in last.add("email", "robin@example.org", 429)["detail"]
    assert (len(outbox), last.call("get")["channels"]) == (3, [])


def test_a_mail_servers_refusal_is_put_in_plain_words(alerts, workers, confirmed, found, monkeypatch):
    def refuse(_):
        raise smtplib.SMTPAuthenticationError(535, b"bad login for operator")

    monkeypatch.setattr(EmailMessage, "send", refuse)
    workers.run()
    assert alerts.channel()["last_error"].startswith("The mail server refused this site's login.")


def test_a_login_is_never_sent_in_the_clear_and_a_bad_setting_is_refused(monkeypatch):
    monkeypatch.setenv("JOBCACHE_EMAIL_URL", "smtp://jobs%40example.org:a%2Fb@mail.example:2525")
    read = mail_settings("127.0.0.1")
    server = read["MAILERS"]["default"]["OPTIONS"]
    assert (server["use_tls"], server["password"], server["port"]) == (True, "a/b", 2525)
    assert read["DEFAULT_FROM_EMAIL"] == "CareerVector <jobs@example.org>"
    monkeypatch.setenv("JOBCACHE_EMAIL_URL", "mail.example:25")
    with pytest.raises(SetupError, match="JOBCACHE_EMAIL_URL"):
        mail_settings("127.0.0.1")


def test_the_feeds_token_reads_the_feed_and_nothing_else(alerts, workers):
    alerts.save()
    publish(ad("Nurse & <Midwife"))
    workers.run()
    url = alerts.call("post", "/feed", status=201)["url"]
    token, reader = url.rpartition("/")[2].removesuffix(".atom"), Client()
    titles = ElementTree.fromstring(reader.get(url).content).findall("{*}entry/{*}title")
    assert [title.text.partition(" at ")[0] for title in titles] == [search().roles[0].title]
    assert reader.get("/api/v1/workspace", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    assert reader.get(f"/w/calendar/{token}.ics").status_code == 404
    assert alerts.call("get")["unread"] == 1
    alerts.call("delete", "/feed", status=204)
    assert reader.get(url).status_code == 404
