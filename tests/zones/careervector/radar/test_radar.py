import io
from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone

from seam.edge.lane_models import Outgoing
from seam.messages.base import Unavailable
from seam.messages.facts import Interaction, fact_about
from seam.messages.lanes import Claimed
from tests.support import lanes
from tests.support.corpus import publish, search
from tests.support.radar import RESUME, publish_market, role
from zones.careervector.radar import operations, queries
from zones.careervector.resumes.operations import add_resume, change_skills, delete_resume
from zones.careervector.workspaces.models import EDGE
from zones.careervector.workspaces.operations import update_profile
from zones.careervector.workspaces.transfer import export_workspace, import_workspace
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad
from zones.core.lanes.accepting import accept
from zones.core.lanes.models import Participant
from zones.core.meaning import operations as meaning
from zones.core.recommend import operations as recommending
from zones.core.recommend.models import Person, RoleEdge, SkillEdge
from zones.core.search.follower import publish_and_index

PATH = "/api/v1/workspace/radar"


@pytest.fixture(autouse=True)
def ids(databases, monkeypatch):
    monkeypatch.setattr(recommending, "_rest_until", timezone.now())
    publish_market()
    return {card.title: card.id for card in search().roles}


def listed(api, *, run=True):
    if run:
        lanes.run()
    return {each["title"]: each for each in api.get(PATH).json()["roles"]}


def say(api, kind, role_id, **more):
    return api.post(f"{PATH}/feedback", {"kind": kind, "role_id": role_id, **more}).status_code


def upload(workspace, text=RESUME):
    return add_resume(workspace, text, now=timezone.now())


def test_a_resume_alone_gives_a_list_with_matches_and_reasons(api, workspace):
    assert api.get(PATH).json()["state"] == "no_profile"
    upload(workspace)
    waiting = api.get(PATH).json()
    assert (waiting["state"], waiting["roles"], waiting["total"]) == ("waiting", [], 0)
    roles = listed(api)
    assert next(iter(roles)) == "Data Engineer"
    assert "Line Cook" not in roles
    assert roles["Data Engineer"]["match"]["percent"] == 100
    assert "Snowflake" in roles["Data Engineer"]["reasons"][0]["text"]
    assert all(each["reasons"] for each in roles.values())


def test_a_wanted_title_alone_gives_a_list_and_outranks_a_resume(api, workspace):
    update_profile(workspace, titles=["nurse"])
    assert list(listed(api)) == ["Registered Nurse", "Registered Nurse, Nights"]
    upload(workspace)
    roles = listed(api)
    assert list(roles)[:2] == ["Registered Nurse", "Registered Nurse, Nights"]
    assert roles["Registered Nurse"]["reasons"][0]["text"] == "You are looking for “nurse”"


def test_a_rare_skill_counts_for_more_than_a_common_one(api, workspace):
    publish(
        *(role(f"Software Engineer {name}", "Java and Docker") for name in ("Ads", "Maps", "Mail", "Chat", "Pay")),
        role("Software Engineer Core", "Haskell and Docker"),
    )
    upload(workspace, "Sam Roe\n\nSkills\nJava, Haskell\n")
    assert next(iter(listed(api))) == "Software Engineer Core"


def test_the_level_follows_the_years_worked_unless_one_is_stated(api, workspace):
    upload(workspace, RESUME + "\nExperience\nData Engineer, Acme, 2005 - 2020\n")
    assert "Data Engineer Intern" not in listed(api)
    update_profile(workspace, titles=["Data Engineer Intern"])
    assert next(iter(listed(api))) == "Data Engineer Intern"


def test_limits_hold_and_one_employer_does_not_fill_the_top(api, workspace):
    teams = ("Ads", "Maps", "Mail", "Chat", "Pay")
    publish(*(role(f"Nurse, {team}", "triage", company="Giant") for team in teams))
    publish(role("Nurse", "triage", location="Tokyo, Japan"), dataset="abroad")
    update_profile(workspace, titles=["Nurse"], places=["Leeds, UK"])
    roles = listed(api)
    assert "Nurse" not in roles
    assert len({each["company"] for each in list(roles.values())[:4]}) == 3


@pytest.mark.parametrize(("liked", "other"), [("Streaming", "Reporting"), ("Reporting", "Streaming")])
def test_feedback_moves_the_list_and_undoing_it_moves_it_back(api, workspace, ids, liked, other):
    twins = {"Streaming": "Data Engineer, Streaming Platform", "Reporting": "Data Engineer, Reporting Tools"}
    update_profile(workspace, titles=["Data Engineer"])
    before = list(listed(api))
    for kind, ahead, behind in (("saved", liked, other), ("dismissed", other, liked)):
        assert say(api, kind, ids[f"Data Engineer, {liked}"]) == 204
        roles = listed(api)
        assert list(roles).index(twins[ahead]) < list(roles).index(twins[behind])
        assert ("which you saved" in str(roles[twins[liked]]["reasons"])) == (kind == "saved")
        assert say(api, kind, ids[f"Data Engineer, {liked}"], undone=True) == 204
        assert list(listed(api)) == before


def test_what_observers_do_moves_nothing(api, workspace, ids):
    update_profile(workspace, titles=["Data Engineer"])
    before, now = listed(api), timezone.now()
    body = Interaction("saved", ids["Data Engineer, Reporting Tools"])
    facts = [fact_about(f"ok_{number:032x}", 1, now, body) for number in range(30)]
    assert len(accept("observer", "saved", [Claimed(f.id(), f.key, f.encode()) for f in facts], now=now).accepted) == 30
    Participant.objects.filter(noun="person").update(due=now)
    assert lanes.run()["lists"] == 1
    assert list(listed(api).items()) == list(before.items())
    assert (Person.objects.count(), RoleEdge.objects.count()) == (1, 0)


def test_mutes_closures_dismissals_and_applications_hold_before_the_next_list(api, workspace, ids):
    update_profile(workspace, titles=["Data Engineer"])
    before, first = listed(api), api.get(PATH).json()["result_id"]
    say(api, "dismissed", ids["Data Engineer"])
    say(api, "applied", ids["Data Engineer Intern"])
    api.post("/api/v1/workspace/mutes", {"kind": "word", "value": "Kafka"})
    close_ads(Ad.objects.filter(role_id=ids["Data Engineer, Reporting"]), Ad.Closure.values[0], now=timezone.now())
    publish_and_index()
    assert len(before) == 6
    assert list(listed(api, run=False)) == list(listed(api)) == ["Data Engineer, Reporting Tools"]
    assert api.get(PATH).json()["result_id"] != first
    assert [each.title for each in queries.delivered(workspace).listing.roles] == ["Data Engineer, Reporting Tools"]


def test_a_new_role_joins_the_list_and_is_new_for_one_visit(api, workspace):
    update_profile(workspace, titles=["Nurse"])
    assert not any(each["new"] for each in listed(api).values())
    publish(role("Nurse", "triage"), dataset="later")
    assert (lanes.run()["lists"], lanes.run()["lists"]) == (1, 0)

    def news(hours):
        now = timezone.now() + timedelta(hours=hours)
        return [each.title for each in operations.visit(workspace, now=now).roles if each.new]

    assert (news(2), news(2.1), news(4)) == (["Nurse"], ["Nurse"], [])


def test_with_core_down_the_stored_list_serves_and_can_be_answered(api, workspace, ids, monkeypatch):
    update_profile(workspace, titles=["Data Engineer"])
    before = listed(api)

    def down(_request):
        raise Unavailable("Down.")

    monkeypatch.setattr(queries, "core", down)
    monkeypatch.setattr(operations, "core", down)
    api.post("/api/v1/workspace/mutes", {"kind": "word", "value": "Streaming"})
    assert say(api, "dismissed", ids["Data Engineer"]) == 204
    assert len(listed(api, run=False)) == len(before) - 3
    assert api.get(PATH).json()["degraded"]


def test_feedback_needs_a_role_that_was_shown_and_a_known_kind(api, workspace, ids, open_workspace):
    update_profile(workspace, titles=["Nurse"])
    listed(api)
    nurse = ids["Registered Nurse"]
    assert say(api, "saved", ids["Line Cook"]) == say(open_workspace().api, "saved", nurse) == 404
    assert say(api, "loved", nurse) == api.get(PATH + "?limit=x").status_code == 400
    assert say(api, "saved", nurse) == say(api, "saved", nurse) == 204
    assert workspace.jobs.count() == 1


def test_search_role_page_tracker_and_mutes_all_reach_core(api, pages, workspace, ids):
    cook = ids["Line Cook"]
    api.post("/api/v1/workspace/searches", {"q": "cook"})
    pages.get(f"/w/roles/{cook}")
    say(api, "applied", cook)
    mute = api.post("/api/v1/workspace/mutes", {"kind": "role", "value": cook}).json()
    lanes.run()
    assert lanes.held() == {(kind, cook) for kind in ("shown", "picked", "saved", "applied", "dismissed")}
    api.delete(f"/api/v1/workspace/mutes/{mute['id']}")
    say(api, "applied", cook, undone=True)
    say(api, "saved", cook, undone=True)
    lanes.run()
    assert lanes.held() == {("shown", cook), ("picked", cook)}


def test_a_resume_crosses_as_skills_alone_and_each_edit_follows(workspace):
    def held():
        lanes.run()
        return set(SkillEdge.objects.filter(held=1).values_list("skill_id", flat=True))

    resume = upload(workspace)
    assert "snowflake" in held()
    change_skills(workspace, resume, remove=["Snowflake"])
    assert "python" in held()
    assert "snowflake" not in held()
    delete_resume(workspace, resume)
    assert held() == set()
    assert not any(b"Roe" in row.body for row in EDGE.rows(Outgoing))


def test_dismissals_travel_in_an_export_and_the_new_workspace_gets_a_list(api, workspace, ids):
    update_profile(workspace, titles=["Nurse"])
    listed(api)
    say(api, "dismissed", ids["Registered Nurse"])
    copy, _ = import_workspace(io.BytesIO(export_workspace(workspace, now=timezone.now())), now=timezone.now())
    lanes.run()
    assert queries.dismissed(copy) == queries.dismissed(workspace)
    assert [each.title for each in operations.visit(copy, now=timezone.now()).roles] == ["Registered Nurse, Nights"]


def test_a_list_that_fails_holds_up_nobody_else(open_workspace, monkeypatch):
    unlucky, lucky = open_workspace(), open_workspace()
    update_profile(unlucky.workspace, titles=["Cook"])
    update_profile(lucky.workspace, titles=["Nurse"])
    real = recommending.scope_for
    monkeypatch.setattr(recommending, "scope_for", lambda p: real(p) if p.titles == ("Nurse",) else 1 / 0)
    assert listed(lucky.api)
    assert Participant.objects.filter(due__isnull=False).count() == 1


def test_the_person_vector_follows_likes_and_finds_titles_that_share_no_word(
    api, workspace, ids, settings, monkeypatch
):
    def encode(texts):
        """Cooks and accountants are one trade to this model."""
        groups = [0 if "nurse" in text else 1 if text in ("line cook", "accountant") else 2 for text in texts]
        return np.eye(3, dtype=np.float32)[groups]

    settings.EMBEDDING_MODEL = "three-trades"
    monkeypatch.setattr(meaning, "title_encoder", lambda _name: encode)
    meaning.embed_all()
    update_profile(workspace, titles=["Line Cook"])
    assert list(listed(api)) == ["Line Cook", "Accountant"]
    assert Person.objects.get().vector == [0, 1, 0]
    api.post("/api/v1/workspace/searches", {"q": "nurse", "exact": True})
    say(api, "saved", ids["Registered Nurse"])
    assert "Registered Nurse, Nights" in listed(api)
    assert Person.objects.get().vector == pytest.approx([0.707, 0.707, 0], abs=0.01)


def test_the_buttons_work_without_javascript_and_text_stays_text(pages, workspace):
    publish(role("Nurse <b>& more", "triage"), dataset="marked")
    update_profile(workspace, titles=["Nurse <i>"])
    assert "Finding roles for you" in pages.get("/w/radar").text
    lanes.run()
    assert "Nurse <i>" not in (text := pages.get("/w/radar").text)
    assert "Nurse <b>" not in text
    first = queries.delivered(workspace).listing.roles[0].id
    after = pages.post(f"/w/radar/{first}/dismissed", follow=True).text
    assert f'data-role="{first}"' not in after
    assert f"/w/radar/{first}/dismissed/undo" in pages.get("/w/radar/dismissed").text
    assert f'data-role="{first}"' in pages.post(f"/w/radar/{first}/dismissed/undo", follow=True).text


def test_with_no_wanted_title_the_resumes_own_is_one_click_away(workspace, pages):
    resume_id = upload(workspace, "Robin Vale\nData Engineer\n\nSkills\nPython, SQL")
    assert 'name="titles" value="Data Engineer" checked' in pages.get("/w/radar").text
    form, came_from = {"titles": "Data Engineer"}, {"Referer": "/w/radar"}
    after = pages.post(f"/w/resumes/{resume_id}/profile", form, headers=came_from, follow=True)
    assert (after.redirect_chain, 'name="titles"' in after.text) == ([("/w/radar", 302)], False)


def test_a_remote_role_that_names_no_country_yields_to_one_nearby(api, workspace):
    publish(
        role("Welder", "TIG welding", location="Remote", company="Far"), role("Welder, Days", "MIG", company="Near")
    )
    update_profile(workspace, titles=["Welder"])
    assert list(listed(api)) == ["Welder", "Welder, Days"]
    update_profile(workspace, places=["Leeds"])
    assert list(listed(api)) == ["Welder, Days", "Welder"]
