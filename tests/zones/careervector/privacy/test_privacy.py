import io

import msgspec
from django.apps import apps
from django.test import Client
from django.utils import timezone

from seam.edge.outbox import is_learning
from seam.messages.facts import Interaction, Profile
from seam.messages.lanes import Claim
from tests.support.corpus import ad, publish
from tests.support.lanes import ROLES, grant, held, key_of, record, run, worker
from zones.careervector.facts import note_profile
from zones.careervector.workspaces import transfer
from zones.careervector.workspaces.models import EDGE
from zones.careervector.workspaces.operations import update_profile
from zones.core.lanes.models import Participant

API = "/api/v1/workspace/privacy"


def tables_about_participants():
    """Core's tables that hold a row about a participant."""
    return {
        model.__name__
        for model in apps.get_app_config("core").get_models()
        if any(field.related_model is Participant for field in model._meta.fields) and model.objects.exists()
    }


def test_the_page_shows_exactly_what_crossed_and_only_to_its_owner(mine, open_workspace):
    grant(mine.workspace)
    record(mine.workspace, Profile(("<i>Chef</i>",)), Interaction("saved", ROLES[0]))
    (crossed,) = worker(Claim("profile")).facts
    saved, profile = mine.api.get(API).json()["facts"]
    assert (saved["state"], profile["state"]) == ("waiting", "sent")
    assert profile["fact"] == msgspec.json.decode(crossed.body)
    page = mine.pages.get("/w/privacy").text
    assert "&lt;i&gt;Chef" in page
    assert "operator who holds every database" in page
    assert "Chef" not in open_workspace().pages.get("/w/privacy").text


def test_turning_learning_off_erases_and_on_again_starts_an_unlinked_key(workspace, api, pages):
    publish(ad(title="Chef"))
    update_profile(workspace, titles=["Chef"])
    note_profile(workspace)
    old = key_of(workspace)
    run()
    assert {"StoredFact", "Person"} <= tables_about_participants()

    off = api.put(f"{API}/learning", {"on": False}).json()
    assert (off["learning"], off["keys"], off["facts"], off["erasure"]["done_at"]) == (False, [], [], None)
    assert record(workspace, Profile(("Nurse",))) == 0
    assert api.post(f"{API}/keys").status_code == 400
    run()
    assert tables_about_participants() == {"Alias"}
    assert "is erased" in pages.get("/w/privacy").text

    pages.post("/w/privacy/learning", {"learning": "on"})
    run()
    fresh = Participant.objects.get(erased_at=None)
    assert [alias.key for alias in fresh.aliases.all()] == [key_of(workspace)] != [old]
    assert (fresh.facts.get().sequence, held()) == (1, {("profile", "")})


def test_a_deleted_workspace_has_a_receipt_that_says_when_erasure_is_done(workspace, pages):
    record(workspace, Profile(("Chef",)))
    run()
    address = pages.post("/w/settings/delete", {"sure": "on"})["Location"]
    assert "still erasing" in Client().get(address).text
    run()
    assert "has erased everything" in Client().get(address).text
    assert held() == set()
    assert Client().get(address + "0").status_code == 404


def test_a_deletion_is_not_done_while_an_earlier_erasure_waits(api):
    api.put(f"{API}/learning", {"on": False})
    address = api.delete("/api/v1/workspace")["Location"]
    assert Client().get(address).json()["done_at"] is None
    run()
    assert Client().get(address).json()["done_at"]


def test_a_key_is_replaced_once_however_often_it_is_asked_for(api, pages):
    pages.post("/w/privacy/key")
    assert api.post(f"{API}/keys").json()["replacing_key"]
    run()
    assert [key["epoch"] for key in api.get(API).json()["keys"]] == [2, 1]


def test_an_export_holds_no_key_and_keeps_learning_off(workspace, api):
    assert key_of(workspace).encode() not in transfer.export_workspace(workspace, now=timezone.now())
    api.put(f"{API}/learning", {"on": False})
    file = io.BytesIO(transfer.export_workspace(workspace, now=timezone.now()))
    assert not is_learning(EDGE, transfer.import_workspace(file, now=timezone.now())[0])


def test_bad_input_is_refused_and_changes_nothing(workspace, api, pages):
    assert api.put(f"{API}/learning", {"on": "no"}).status_code == 400
    assert pages.post("/w/privacy/learning").status_code == 400
    assert api.get(f"{API}?page=0").status_code == 400
    assert is_learning(EDGE, workspace)
