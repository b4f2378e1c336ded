import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.workspaces import MARKERS, Person, use_everything
from tests.web.market import import_ads
from zones.careervector.workspaces.models import Workspace

EXPORT, IMPORT = "/api/v1/workspace/export", "/api/v1/workspaces/import"


def test_an_export_holds_everything_but_the_link_and_comes_back_the_same(databases, tmp_path, client):
    import_ads(tmp_path)
    person = Person.in_process()
    use_everything(person)
    exported = person.http.get(EXPORT)
    assert person.token not in exported.text
    assert [name for name, marker in MARKERS.items() if marker not in exported.text.lower()] == ["link label"]

    client.post("/w/import", {"file": SimpleUploadedFile("export.json", exported.content)})
    again = client.get("/w/settings/export").json()
    assert Workspace.objects.count() == 2
    assert again | {"exported_at": None} == exported.json() | {"exported_at": None}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a workspace's export"),
        ({"version": 2}, "another version"),
        ({"pets": "," * 6_000_000}, "6,000,000 values"),
        ({"pets": {}}, "unknown field `pets`"),
        ({"workspaces": {"profile": {"km": -1}}}, "$.workspaces.profile.km"),
        ({"workspaces": {"mutes": [{"kind": "word", "value": " "}]}}, "Name the word"),
    ],
)
def test_a_bad_export_is_refused_with_its_cause_and_leaves_nothing(api, change, cause):
    exported = api.get(EXPORT).json()
    refused = api.post(IMPORT, exported | change)
    assert (refused.status_code, cause in refused.json()["detail"], Workspace.objects.count()) == (400, True, 1)
    assert api.post(IMPORT, exported).status_code == 201
