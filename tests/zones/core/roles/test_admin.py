import pytest
from django.db import connections
from django.test.utils import CaptureQueriesContext

from tests.support.roles import NOON, ad, groups, last_batch, put, role_of, stored
from zones.core.capture.models import Ad
from zones.core.console import lists
from zones.core.db import CORE
from zones.core.roles import finding
from zones.core.roles.companies import company_named
from zones.core.roles.models import Company
from zones.core.roles.publisher import publish
from zones.core.roles.queries import role_detail

pytestmark = pytest.mark.usefixtures("db")


@pytest.fixture
def act(admin_client):
    def post(model, action, *ids):
        data = {"action": action, "_selected_action": ids}
        return admin_client.post(f"/admin/core/{model}/", data, follow=True).text

    return post


def backfill():
    Ad.objects.update(pending="backfill")
    publish(now=NOON)


def test_a_merge_is_pinned_until_it_is_undone_with_its_ids(act):
    put(ad(1))
    put(ad(2, "sensors", title="Firmware Engineer"))
    first, second = role_of(1), role_of(2)
    assert "at least two" in act("role", "merge", first)
    act("role", "merge", first, second)
    assert last_batch()[second].merged_into == first
    backfill()
    put(ad(3))
    assert groups() == [["1", "2", "3"]]
    act("role", "unpin", first)
    assert (role_of(1), role_of(2), role_detail(second).card.id) == (first, second, second)


def test_a_split_is_pinned(act):
    put(ad(1), ad(2), ad(3))
    role_id = role_of(1)
    assert "leave at least one" in act("ad", "split", *Ad.objects.values_list("id", flat=True))
    act("ad", "split", stored(1).id)
    backfill()
    put(ad(1, extra="Bring boots."), day=1)
    assert groups() == [["1"], ["2", "3"]]
    assert role_of(2) == role_id


def test_an_alias_joins_two_companies_and_their_roles_until_it_is_removed(admin_client):
    put(ad(1), ad(2, company="Chillco", location="York, UK"))
    page = f"/admin/core/company/{company_named('Larkspur').id}/change/"
    assert "names no employer" in admin_client.post(page, {"name": "Larkspur", "other_names": "Unknown"}).text
    admin_client.post(page, {"name": "Larkspur Group", "other_names": "Chillco Ltd"})
    assert groups() == [["1", "2"]] and "Chillco" in admin_client.get(page).text
    put(ad(3))
    assert role_detail(role_of(2)).card.company == Company.objects.get().name == "Larkspur Group"
    admin_client.post(page, {"name": "Larkspur Group", "other_names": ""})
    assert role_detail(role_of(2)).card.company == "Chillco"


def test_merged_companies_keep_the_larger_one(act):
    put(ad(1, company="Chillco"), ad(2, "sensors"), ad(3, "routes"))
    act("company", "merge", *Company.objects.values_list("id", flat=True))
    assert role_detail(role_of(1)).card.company == company_named("chillco").name == "Larkspur"


@pytest.mark.parametrize("model", ["role", "ad"])
def test_a_list_is_searched_by_title_company_id_and_address(admin_client, model):
    put(ad(1, title="Night <i>Baker</i>", company="Fig & Fern", url="https://example.org/1"), ad(2, "routes"))
    for term in ("night", "fig-and-f", role_of(1), "https://example.org/1?utm_source=x"):
        text = admin_client.get(f"/admin/core/{model}/", {"q": term}).text
        assert "Night &lt;i&gt;Baker" in text and "Software Engineer" not in text
    for term in ("'&|!:*%", "9" * 40, "nobody"):
        assert admin_client.get(f"/admin/core/{model}/", {"q": term}).context["cl"].result_count == 0


def test_pages_lead_from_a_company_to_its_ads(admin_client):
    put(ad(1, extra="&lt;script&gt;"))
    for path, link in [
        ("company/?q=lark", f"role/?company__id__exact={company_named('Larkspur').id}"),
        (f"role/?company__id__exact={company_named('Larkspur').id}", f"role/{role_of(1)}/change/"),
        (f"role/{role_of(1)}/change/", f"ad/?role__id__exact={role_of(1)}"),
        (f"ad/?role__id__exact={role_of(1)}", f"ad/{stored(1).id}/change/"),
        (f"ad/{stored(1).id}/change/", "<p>&lt;script&gt;</p>"),
    ]:
        assert link in admin_client.get(f"/admin/core/{path}").text


@pytest.mark.parametrize("model", ["company", "role", "ad"])
def test_a_long_list_takes_as_many_queries_as_a_short_one(admin_client, model):
    def queries(size):
        put(*(ad(n, title=f"Picker {n}", company=f"Farm {n}") for n in range(size)))
        with CaptureQueriesContext(connections[CORE]) as captured:
            assert admin_client.get(f"/admin/core/{model}/").context["cl"].result_count == size
        return len(captured)

    assert queries(2) == queries(20)


def test_a_large_table_is_estimated_and_not_counted(admin_client, monkeypatch):
    monkeypatch.setattr(finding, "MOST_COUNTED", 2)
    put(ad(1), ad(2, "routes"), ad(3, "sensors"))
    with CaptureQueriesContext(connections[CORE]) as captured:
        assert admin_client.get("/admin/core/role/").context["cl"].result_count >= 2
    assert all("LIMIT" in query["sql"] for query in captured if "COUNT(*)" in query["sql"])


def test_a_role_is_found_by_its_public_address_and_split_on_its_own_page(admin_client):
    put(ad(1), ad(2), ad(3))
    page = f"/admin/core/role/{role_of(1)}/change/"
    assert page in admin_client.get("/admin/core/role/", {"q": f"https://jobs.example/roles/{role_of(1)}#pay"}).text
    assert "a role of its own" in admin_client.post(page, {"split": stored(2).id}, follow=True).text
    assert groups() == [["1", "3"], ["2"]]


def test_a_list_is_paged_in_order_and_only_so_far(admin_client, monkeypatch):
    monkeypatch.setattr(lists.ConsoleAdmin, "list_per_page", 2)
    monkeypatch.setattr(lists, "MOST_PAGED", 4)
    put(*(ad(n, title=f"Picker {n}", company=f"Farm {n}") for n in range(5)))
    second = admin_client.get("/admin/core/company/", {"p": 2})
    assert [(row.name, row.role_count) for row in second.context["cl"].result_list] == [("Farm 2", 1), ("Farm 3", 1)]
    assert "5 companies; search or filter" in second.text and "?p=3" not in second.text
