import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from zones.core.console.operations import LINK_LIFETIME, issue_sign_in_token, redeem_sign_in_token


def new_link():
    return f"/admin/sign-in/{issue_sign_in_token(now=timezone.now())}"


def test_a_link_signs_in_once(databases):
    link, first, second = new_link(), Client(), Client()
    assert first.get(link, follow=True).redirect_chain == [("/admin/", 302)]
    assert "has been used" in second.get(link).text
    assert (first.get("/admin/").status_code, second.get("/admin/").status_code) == (200, 302)


def test_a_link_expires(databases):
    now = timezone.now()
    token = issue_sign_in_token(now=now)
    assert redeem_sign_in_token(token=token, now=now + LINK_LIFETIME) is None
    assert redeem_sign_in_token(token=token, now=now).is_superuser


def test_a_second_link_does_not_sign_the_first_browser_out(databases, client):
    client.get(new_link())
    Client().get(new_link())
    assert client.get("/admin/").status_code == 200


def test_the_operators_cookies_stay_under_admin(databases, client):
    client.get(new_link(), follow=True)
    assert {name: cookie["path"] for name, cookie in client.cookies.items()} == {
        "operator": "/admin/",
        "operator_csrf": "/admin/",
    }


def test_a_post_without_the_csrf_token_is_refused(databases):
    client = Client(enforce_csrf_checks=True)
    client.get(new_link(), follow=True)
    assert client.post("/admin/logout/").status_code == 403
    assert (
        client.post("/admin/logout/", {"csrfmiddlewaretoken": client.cookies["operator_csrf"].value}).status_code == 200
    )


def test_the_console_lists_only_cores_tables_and_only_to_the_operator(databases, client):
    tables = [model._meta for model in admin.site._registry]
    assert {table.app_label for table in tables} == {"core"}
    lists = [reverse(f"admin:core_{table.model_name}_changelist") for table in tables]
    assert {client.get(address).status_code for address in lists} == {302}
    client.get(new_link())
    assert {client.get(address).status_code for address in lists} == {200}


def test_the_way_in_is_explained_and_works_in_a_browser(live_server, page):
    page.goto(f"{live_server.url}/admin/")
    assert "jobcache sign_in" in page.inner_text("main")
    page.goto(live_server.url + new_link())
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/logout/")
    page.goto(f"{live_server.url}/admin/")
    assert "/login/" in page.url


@pytest.mark.parametrize("address", ["/admin/core/lead/?state__exact=a%00b", "/admin/core/term/a%00b/history/"])
def test_a_nul_in_an_address_is_refused_by_name(databases, client, address):
    client.get(new_link())
    response = client.get(address)
    assert response.status_code == 400 and "NUL" in response.text


@pytest.mark.parametrize(("rows", "action", "ticked"), [("ad", "split", "x"), ("role", "unpin", "a\0b")])
def test_an_action_on_something_that_is_no_id_is_refused(databases, client, rows, action, ticked):
    client.get(new_link())
    response = client.post(f"/admin/core/{rows}/", {"action": action, "index": 0, "_selected_action": ticked})
    assert response.status_code == 400 and "not the id of a row" in response.text
