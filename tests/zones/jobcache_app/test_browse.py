"""JobCache's pages and API, from imported ads through the real Core."""

import csv
import io
from xml.etree import ElementTree

import jsonschema
import pytest
from django.utils import timezone
from drf_spectacular.validation import validate_schema
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from tests.web.market import ADS, MARKUP, import_ads
from web.api.parameters import SEARCH_PARAMETERS
from zones.core.lexicon.models import Taxonomy
from zones.core.roles.operations import merge_roles
from zones.core.roles.publisher import publish

ATOM = {"": "http://www.w3.org/2005/Atom"}


@pytest.fixture
def market(databases, tmp_path):
    import_ads(tmp_path)


def find(client, **parameters):
    return client.get("/api/v1/roles", parameters).json()


def html(response):
    return LexborHTMLParser(response.content.decode())


def test_the_api_searches_filters_and_matches(client, market):
    found = find(client, q="data engineer", country="de", have="python,sql")
    (role,) = found["roles"]
    assert found["total"] == 1 and found["result_id"].startswith("res_")
    assert (role["title"], role["company"]) == ("Senior Data Engineer", "Larkspur Freight")
    assert role["places"][0]["city"] == "Berlin" and role["ads"][0]["url"] == ADS[0]["url"]
    assert set(role["match"]["have"]) == {"Python", "SQL"} and "Kubernetes" in role["match"]["lack"]
    assert {value["value"] for value in found["facets"]["country"]["values"]} == {"DE", "US"}
    assert find(client, q="data engineer", country="DE", have="python,sql") == found

    whole = client.get(f"/api/v1/roles/{role['id']}").json()
    assert {"Python", "SQL"} <= {whole["text"][m["start"] : m["end"]] for m in whole["mentions"]}
    assert any(item["fact"] == "pay" and "€80,000" in item["words"] for item in whole["evidence"])


def test_answers_are_as_the_schema_describes_them(client, market):
    schema = client.get("/api/v1/schema").json()
    validate_schema(schema)
    role_id = find(client, q="kubernetes")["roles"][0]["id"]
    for route, path, status in [
        ("/roles", "/roles?have=SQL", 200),
        ("/roles", "/roles?limit=many", 400),
        ("/roles/{id}", f"/roles/{role_id}", 200),
        ("/roles/{id}", "/roles/0000000000000000", 404),
        ("/roles/{id}/similar", f"/roles/{role_id}/similar", 200),
        ("/suggest", "/suggest?q=da", 200),
    ]:
        response = client.get(f"/api/v1{path}")
        assert response.status_code == status, path
        promised = schema["paths"][f"/api/v1{route}"]["get"]["responses"][str(status)]["content"]["application/json"]
        jsonschema.validate(response.json(), promised["schema"] | {"components": schema["components"]})
    assert "min_pay" in html(client.get("/api/v1/docs")).css_first("#search_roles").text()


def test_a_merged_roles_id_redirects_in_pages_and_the_api(client, market):
    ids = {role["id"] for role in find(client, q="data engineer")["roles"]}
    merge_roles(ids)
    publish(now=timezone.now())
    for prefix in ("/roles/", "/api/v1/roles/"):
        responses = {role_id: client.get(prefix + role_id) for role_id in ids}
        kept, gone = sorted(ids, key=lambda role_id: responses[role_id].status_code)
        assert (responses[kept].status_code, responses[gone].status_code) == (200, 302)
        assert responses[gone]["Location"] == prefix + kept
    assert len(html(client.get(f"/roles/{kept}")).css(".listings a")) == 2


def test_a_role_page_credits_the_data_behind_it(client, market):
    (role,) = find(client, q="hedges")["roles"]
    assert "ESCO" not in html(client.get(f"/roles/{role['id']}")).css_first("footer.foot").text()
    Taxonomy.objects.create(source="esco", concepts=0, imported_at=timezone.now())
    foot = html(client.get(f"/roles/{role['id']}")).css_first("footer.foot").text()
    assert "GeoNames" in foot
    assert "ESCO classification" in foot


def test_markup_and_formulas_in_an_ad_stay_text(client, market):
    (role,) = find(client, q="hedges")["roles"]
    for path in ("/?q=hedges", f"/roles/{role['id']}", f"/?q={MARKUP}&skill={MARKUP}&have={MARKUP}", f"/?km={MARKUP}"):
        page = html(client.get(path))
        assert not page.css("main img, main script, [onerror]"), path
    assert client.get("/")["Content-Security-Policy"].startswith("default-src 'self';")
    assert MARKUP in html(client.get(f"/roles/{role['id']}")).css_first(".prose").text()

    entry = ElementTree.fromstring(client.get("/roles.atom?q=hedges%01").content).find("entry", ATOM)
    assert entry.findtext("title", namespaces=ATOM) == f"{role['title']} at {role['company']}"
    assert not LexborHTMLParser(entry.findtext("summary", namespaces=ATOM)).css("img, script")

    (row,) = csv.DictReader(io.StringIO(client.get("/roles.csv?q=hedges").content.decode("utf-8-sig")))
    assert row["title"].startswith("'=2+5") and row["company"].startswith("'@Hedges")


def test_a_typed_place_becomes_a_filter_and_no_page_sets_a_cookie(client, market):
    for where, total in (("germany", "1 role"), ("Lyon", "1 role"), ("Remote", "1 role"), ("Potsdam", "1 role")):
        assert html(client.get("/", {"where": where}, follow=True)).css_first("#total").text() == total, where
    unknown = client.get("/", {"where": "Qqqxz"}, follow=True)
    assert unknown.status_code == 400 and "Qqqxz" in html(unknown).css_first(".notice").text()
    assert not client.cookies


def test_with_no_ads_the_home_page_says_how_to_get_some(client, databases):
    assert "jobcache import_ads" in html(client.get("/")).css_first("main").text()
    assert find(client)["total"] == 0


def test_no_input_is_a_server_error(client, market):
    names = [parameter.name for parameter in SEARCH_PARAMETERS] + ["where", "new_near", "new_min_pay", "had"]
    values = st.sampled_from(["0", "1", "100000", "XXX", "US.ZZ", "-", '"', "\0", "all", "pay"]) | st.text(max_size=8)

    @given(st.dictionaries(st.sampled_from(names), values, max_size=3))
    def check(parameters):
        for path in ("/", "/api/v1/roles", "/roles.csv", "/roles.atom"):
            assert client.get(path, parameters, follow=True).status_code in (200, 400)

    check()


def test_a_bad_parameter_is_named_in_every_format(client):
    assert find(client, workplace="moon")["parameter"] == "workplace"
    assert find(client, sort="match")["parameter"] == "sort"
    assert client.get("/api/v1/suggest?q=a&kind=planet").json()["parameter"] == "kind"
    for path in ("/", "/roles.csv", "/roles.atom"):
        response = client.get(path, {"q": "cook", "workplace": "moon"})
        assert response.status_code == 400
        assert "workplace must be one of" in html(response).text()
        assert html(response).css_first("main .primary").attributes["href"] == "?q=cook"


def test_unknown_routes_and_methods_answer_in_kind(client):
    assert "Nothing here" in html(client.get("/roles/%00")).text()
    assert "no such route" in client.get("/api/v1/rolls").json()["detail"]
    assert client.post("/api/v1/roles").json() == {"detail": 'Method "POST" not allowed.'}
    assert client.get("/api/v1/roles?" + "skill=a&" * 2_000).json()["detail"].startswith("The request is too large")
