import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.support.corpus import ad, publish
from zones.core.db import CORE
from zones.core.lexicon import mining
from zones.core.lexicon.importing import run_due_imports
from zones.core.lexicon.models import TaxonomyImport, TermAlias, UnknownTerm

pytestmark = pytest.mark.usefixtures("release")
SKILLS, UNKNOWN, IMPORTS = (f"/admin/core/{model}/" for model in ("term", "unknownterm", "taxonomyimport"))


@pytest.fixture
def post(admin_client):
    return lambda path, **data: admin_client.post(path, data, follow=True).text


def test_a_skill_shows_why_each_alias_matches_with_its_roles_and_sentences(admin_client, post, found):
    publish(ad("Developer", "Bring tea. You must run k8s &lt;b&gt; well."))
    page = admin_client.get(f"{SKILLS}kubernetes/change/").text
    assert "In the curated seed" in page
    assert "1 open role" in page
    assert "<p>You must run <a" in page
    assert "<b> well" not in page
    alias = TermAlias.objects.get(key="k8s")
    assert "Pinned off by the operator" in post(f"{SKILLS}kubernetes/change/", alias=alias.id, pin="off")
    assert found("k8s") == []


def test_skills_are_searched_created_merged_and_deleted(admin_client, post, found):
    assert [term.id for term in admin_client.get(SKILLS, {"q": "K8"}).context["cl"].result_list] == ["kubernetes"]
    assert "already means Python" in post(f"{SKILLS}add/", name="python", kind="tool")
    post(f"{SKILLS}add/", name="Kube", kind="tool", aliases="kubey\n")
    assert "Choose the skill to keep" in post(SKILLS, action="merge", _selected_action=["kube", "kubernetes"])
    post(SKILLS, action="merge", _selected_action=["kube", "kubernetes"], into="kubernetes")
    assert "<mark>kubey</mark>" in post(f"{SKILLS}try", text="You must know kubey.")
    assert found("kubey") == ["kubernetes"]
    assert "/term/python/" not in post(SKILLS, action="delete", _selected_action=["python"])
    assert found("Python") == []
    post(f"{SKILLS}python/change/", state="enable")
    assert found("Python") == ["python"]


@pytest.mark.parametrize(("few", "many"), [("?q=python", ""), ("kubernetes/change/", "go/change/")])
def test_pages_cost_as_many_queries_for_few_rows_as_for_many(admin_client, post, few, many):
    publish(ad("Developer", "You must know Python, Golang and k8s."))
    for text in ("gopher", "gophers inc", "go lang 2"):
        post(f"{SKILLS}go/change/", text=text)

    def cost(path):
        with CaptureQueriesContext(connections[CORE]) as asked:
            assert admin_client.get(SKILLS + path).status_code == 200
        return len(asked)

    assert cost(few) == cost(many)


def test_unknown_terms_are_mined_then_accepted_or_dismissed_for_good(admin_client, post, found):
    publish(*(ad(title, "You must know Zorblang, Python, Quuxdb and Jira.") for title in ("Tester", "Cook", "Clerk")))
    mining.mine_if_due(now=timezone.now())
    ids = dict(UnknownTerm.objects.values_list("text", "id"))
    assert set(ids) == {"Quuxdb", "Zorblang"}
    post(UNKNOWN, accept=ids["Zorblang"])
    post(UNKNOWN, dismiss=ids["Quuxdb"])
    post(UNKNOWN, mine="")
    mining.mine_if_due(now=timezone.now())
    assert found("Zorblang, Quuxdb") == ["zorblang"]
    assert admin_client.get(UNKNOWN).context["cl"].result_count == 0


def test_a_worker_runs_uploads_and_downloads_and_the_page_tells_the_outcome(admin_client, post, found, mirror):
    upload = SimpleUploadedFile("Tags.csv", b"TagName,Count\nzorblang,900\n")
    assert "Waiting for a worker" in post(IMPORTS, source="stackoverflow", uploads=[upload])
    post(IMPORTS, source="onet", download="")
    TaxonomyImport.objects.create(source="esco", state="running", requested_at=timezone.now())
    run_due_imports()
    page = admin_client.get(IMPORTS).text
    assert "1 active" in page
    assert "could not be downloaded" in page
    assert "The worker stopped" in page
    assert found("Zorblang") == ["zorblang"]
