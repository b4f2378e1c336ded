import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from seam import dispatch
from seam.messages.base import Unavailable
from seam.messages.lexicon import LexiconUpdate
from seam.skills.lexicon import Alias, Skill
from seam.skills.matcher import build_lexicon
from tests.support.corpus import ad, publish
from zones.careervector.resumes import lexicon, portable, queries
from zones.careervector.workspaces.queries import profile

API = "/api/v1/workspace/resumes"
TEXT = """Quilla Marrowby
7 Larkspur Lane, Dayton, OH 45402 | quilla@example.org
Experience
Senior Data Engineer, Quibblex
2019 – 2025
Built pipelines in Python and SQL, on zorblang.
"""


def names(resume):
    return {skill["name"] for skill in resume["skills"]}


def ask(title, required, preferred="nothing else"):
    return ad(title, f"<h2>Requirements</h2><p>{required}</p><h2>Nice to have</h2><p>{preferred}</p>")


@pytest.fixture
def resume(api):
    return api.post(API, {"text": TEXT}).json()


def test_an_upload_becomes_the_active_resume_and_a_refused_one_leaves_nothing(api, workspace, resume):
    def upload(content):
        return api.post(API, {"file": SimpleUploadedFile("cv.doc", content)}, format="multipart")

    refused = upload(b"\xd0\xcf\x11\xe0")
    assert (refused.status_code, "Save it as DOCX" in refused.json()["detail"]) == (400, True)
    assert [each["active"] for each in api.get(API).json()["resumes"]] == [True]
    second = upload(b"Skills: Terraform").json()
    assert (second["name"], names(second)) == ("cv.doc", {"Terraform"})
    assert queries.abilities(workspace).skills == ("terraform",)
    assert api.patch(f"{API}/{resume['id']}", {"active": True, "name": "Data"}).json()["name"] == "Data"
    assert "python" in queries.abilities(workspace).skills
    assert api.delete(f"{API}/{resume['id']}").status_code == 204
    assert queries.abilities(workspace).skills == ("terraform",)


def test_typed_terms_are_known_skills_or_custom_ones(api, workspace, resume):
    changed = api.post(f"{API}/{resume['id']}/skills", {"add": ["k8s", "yak shaving"], "remove": ["sql"]}).json()
    assert names(changed) == names(resume) - {"SQL"} | {"Kubernetes", "yak shaving"}
    assert queries.abilities(workspace).phrases == ("yak shaving",)
    assert api.post(f"{API}/{resume['id']}/skills", {"add": ["Rust", "???"]}).status_code == 400
    assert names(api.get(f"{API}/{resume['id']}").json()) == names(changed)


def test_skills_follow_a_new_lexicon_and_edits_stay(api, workspace, resume, monkeypatch):
    api.post(f"{API}/{resume['id']}/skills", {"add": ["quuxing", "Rust"], "remove": ["SQL"]})
    old, new = lexicon.current_matcher().lexicon, ("zorblang", "quuxing")
    grown = build_lexicon(
        [*old.skills, *(Skill(id, id, "tool", ("software",)) for id in new)],
        [*old.aliases, *(Alias(id, id) for id in new)],
    )
    monkeypatch.setattr(lexicon, "core", lambda request: LexiconUpdate(grown.version, grown))
    abilities = queries.abilities(workspace)
    assert {"zorblang", "quuxing", "rust", "python"} <= set(abilities.skills)
    assert ("sql" in abilities.skills, abilities.phrases) == (False, ())
    assert workspace.resumes.get().read_with.endswith(grown.version)


def test_resumes_are_read_with_core_down(api, pages, resume, monkeypatch):
    def down(*_):
        raise Unavailable("down")

    monkeypatch.setattr(dispatch, "deliver", down)
    assert names(api.post(API, {"text": TEXT}).json()) == names(resume)
    assert "Remove Python" in pages.get("/w/resumes").text


def test_the_proposal_sends_core_only_a_title_and_a_town(api, pages, workspace, resume, monkeypatch):
    publish(ask("Data Engineer", "Python, Airflow and teamwork"), ask("Nurse", "Phlebotomy"))
    sent, deliver = [], dispatch.deliver
    monkeypatch.setattr(dispatch, "deliver", lambda *call: sent.append(call[-1]) or deliver(*call))
    proposal = api.get(f"{API}/{resume['id']}/proposal").json()
    assert (proposal["title"], proposal["place"], proposal["seniority"]) == ("Data Engineer", "Dayton, Ohio", "senior")
    assert [skill["id"] for skill in proposal["common_skills"]] == ["airflow"]
    assert not [word for word in (b"Quilla", b"Larkspur", b"45402", b"Quibblex", b"zorblang") if word in b"".join(sent)]
    pages.post(f"/w/resumes/{resume['id']}/profile", {"titles": "Data Engineer", "seniority": "senior"})
    workspace.refresh_from_db()
    assert (profile(workspace).titles, profile(workspace).seniority) == (("Data Engineer",), ("senior",))


def test_a_skill_opens_the_roles_that_it_alone_lifts_to_a_good_match(api, pages, resume):
    publish(
        ask("Alpha Associate", "Python and Terraform"),
        ask("Beta Associate", "SQL and teamwork", "Terraform"),
        ask("Gamma Associate", "Python, SQL and Docker"),
        ask("Omega Associate", "Docker, Jenkins, Ansible and Terraform"),
    )
    lessons = api.get("/api/v1/workspace/learn?threshold=60").json()
    counts = {skill["id"]: (skill["opens"], skill["asked"], skill["required"]) for skill in lessons["skills"]}
    assert (lessons["wanted"], lessons["matched"], next(iter(counts))) == (4, 1, "terraform")
    assert counts == {"terraform": (2, 3, 2), "docker": (0, 2, 2), "jenkins": (0, 1, 1), "ansible": (0, 1, 1)}
    opened = api.get("/api/v1/workspace/learn/terraform?threshold=60").json()
    assert {role["title"] for role in opened["roles"]} == {"Alpha Associate", "Beta Associate"}
    assert "Opens 2 roles" in pages.get("/w/learn?threshold=60").text
    assert "Beta Associate" in pages.get("/w/learn/terraform?threshold=60").text


def test_another_workspace_cannot_reach_a_resume(api, open_workspace, resume):
    other, path = open_workspace().api, f"{API}/{resume['id']}"
    assert {call(path).status_code for call in (other.get, other.patch, other.delete)} == {404}
    assert api.get(path).status_code == 200


def test_an_export_restores_the_same_skills_once(api, workspace, open_workspace, resume):
    api.post(f"{API}/{resume['id']}/skills", {"add": ["yak shaving"], "remove": ["SQL"]})
    part = msgspec.json.decode(msgspec.json.encode(portable.export(workspace)), type=portable.Part)
    other = open_workspace().workspace
    portable.restore(other, part)
    portable.restore(other, part)
    assert (other.resumes.count(), queries.abilities(other)) == (1, queries.abilities(workspace))


def test_the_page_takes_a_list_of_skills_and_keeps_refused_text(pages, workspace, resume):
    path = f"/w/resumes/{resume['id']}/skills"
    assert "+ Kubernetes" in pages.get(path, {"typed": "rust, kuber"}).text
    pages.post(path, {"typed": "rust, <b>, kuber", "pick": "kubernetes"})
    assert {"rust", "kubernetes"} <= set(queries.abilities(workspace).skills)
    assert "Remove &lt;b&gt;" in pages.get("/w/resumes").text
    refused = pages.post("/w/resumes", {"text": '{"half of it'})
    assert (refused.status_code, "half of it</textarea>" in refused.text) == (400, True)
