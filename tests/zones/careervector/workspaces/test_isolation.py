"""Every route of CareerVector, taken from the URL table, is tried with another workspace's token."""

import re
from itertools import product

import pytest
from django.contrib.admin.utils import NestedObjects
from django.forms.models import model_to_dict

from tests.support.workspaces import MARKERS, Person, routes, use_everything
from tests.web.market import import_ads
from web.api.schema import openapi
from zones.careervector.workspaces.access import WorkspaceAPI, WorkspacePage
from zones.careervector.workspaces.models import EDGE, Workspace

PARAMETER = re.compile(r"<(?:(\w+):)?\w+>")
FITS = {"int": r"\d+", "uuid": r"[0-9a-f-]{36}"}
PRIVATE = [route for route in routes() if issubclass(route.view, WorkspacePage | WorkspaceAPI)]


@pytest.fixture
def owner(databases, tmp_path):
    import_ads(tmp_path)
    person = Person.in_process()
    use_everything(person)
    return person


def rows_of(workspace):
    collector = NestedObjects(EDGE.alias)
    collector.collect([workspace])
    rows = (row for rows in collector.model_objs.values() for row in rows)
    return {(row._meta.label, row.pk): model_to_dict(row) for row in rows}


def paths(route, ids):
    """The route with each parameter filled by each id that fits it."""
    kinds = PARAMETER.findall(route.pattern)
    for chosen in product(*([each for each in ids if re.fullmatch(FITS.get(kind, ".+"), each)] for kind in kinds)):
        yield "/" + PARAMETER.sub("{}", route.pattern).format(*chosen)


def leaks(response):
    return [marker for marker in MARKERS.values() if marker in response.text.lower()]


def test_no_route_shows_or_changes_another_workspace(owner):
    workspace = Workspace.objects.get()
    ids = sorted({*owner.ids, str(workspace.pk)})
    own = [owner.http.get(path) for route in PRIVATE if "GET" in route.methods for path in paths(route, ids)]
    assert {marker for response in own for marker in leaks(response)} == set(MARKERS.values())

    before, stranger = rows_of(workspace), Person.in_process()
    for route in routes():
        for method, path in product(route.methods, paths(route, ids)):
            body = {"json": {}} if path.startswith("/api/") else {"data": {"sure": "1"}}
            response = stranger.http.request(method, path, **body if method != "GET" else {})
            assert (response.status_code < 500, leaks(response)) == (True, []), (method, path)
            if method == "DELETE" and PARAMETER.search(route.pattern):
                assert response.status_code == 404, path
            if not stranger.is_in():  # it has just deleted its own workspace
                stranger = Person.in_process()
    assert rows_of(workspace) == before


@pytest.mark.parametrize("route", PRIVATE, ids=lambda route: route.pattern)
def test_a_private_route_needs_a_token(client, route):
    path = next(paths(route, ["1", "00000000-0000-0000-0000-000000000000"]))
    for method in route.methods:
        response = client.generic(method, path)
        assert (response.status_code, response.get("Location", "").partition("?next=")[0]) in [(401, ""), (302, "/w/")]


def test_every_route_under_the_workspace_api_is_behind_the_door_and_in_the_schema():
    under = [route for route in routes() if re.match(r"api/v1/workspace\b", route.pattern)]
    assert [route for route in under if route not in PRIVATE] == []
    declared = [methods for path, methods in openapi()["paths"].items() if re.match(r"/api/v1/workspace\b", path)]
    assert sum(map(len, declared)) == sum(len(route.methods) for route in under)
    assert all(each["security"] and "401" in each["responses"] for methods in declared for each in methods.values())
