from collections import defaultdict

import msgspec
import pytest

from web.api.schema import openapi


def test_no_two_types_share_a_name_in_the_schema(monkeypatch):
    """The first would stand in for the second, with no warning."""
    shapes, describe = defaultdict(set), msgspec.json.schema_components

    def noting(types, **options):
        schemas, components = describe(types, **options)
        for name, shape in components.items():
            shapes[name].add(str(shape))
        return schemas, components

    monkeypatch.setattr(msgspec.json, "schema_components", noting)
    openapi.__wrapped__()
    assert "RoleCard" in shapes
    assert [name for name, found in shapes.items() if len(found) > 1] == []


def operations():
    return [(path, each) for path, methods in openapi()["paths"].items() for each in methods.values()]


def test_every_route_says_what_it_does_in_words_of_its_own():
    told = [(path, each.get("summary", "") + each.get("description", "")) for path, each in operations()]
    assert [path for path, words in told if not words or "self." in words] == []


UPLOADS = ["/api/v1/workspace/resumes", "/api/v1/workspace/tracker/import", "/api/v1/workspaces/import"]


def test_only_uploads_are_said_to_take_anything_but_json():
    others = {
        path: kinds
        for path, operation in operations()
        if (kinds := set(operation.get("requestBody", {}).get("content", ())) - {"application/json"})
    }
    assert others == {path: {"multipart/form-data"} for path in UPLOADS}


def test_every_number_in_a_query_string_states_its_range():
    numbers = [
        (path, given["name"], given["schema"])
        for path, operation in operations()
        for given in operation.get("parameters", ())
        if given["in"] == "query" and given["schema"].get("type") == "integer"
    ]
    assert numbers
    assert [(path, name) for path, name, schema in numbers if not {"minimum", "maximum"} <= schema.keys()] == []


@pytest.mark.parametrize("path", UPLOADS)
def test_a_body_that_is_no_upload_gets_a_refusal_that_the_schema_has(databases, client, path):
    token = client.post("/api/v1/workspaces").json()["token"]
    for kind, body in [("multipart/form-data", "x"), ("multipart/mixed", "x"), ("application/json", "[" * 5_000)]:
        response = client.generic("POST", path, body, kind, headers={"Authorization": f"Bearer {token}"})
        assert response.status_code in (400, 415) and response.json()["detail"]
        assert str(response.status_code) in openapi()["paths"][path]["post"]["responses"]
