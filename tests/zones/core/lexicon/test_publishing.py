import pytest
from django.db import OperationalError, connections
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from seam.dispatch import Caller
from seam.messages.base import Invalid
from seam.messages.lexicon import GetLexicon
from tests.support.corpus import ad, publish, search
from zones.core.backfill.models import Backfill
from zones.core.db import CORE_READ
from zones.core.lexicon import operations, publishing, queries
from zones.core.lexicon.models import DuePhrase, Term, TermAlias
from zones.core.lexicon.queries import current_matcher
from zones.core.lexicon.release import release_seed
from zones.core.lexicon.rereading import SECOND_PASS, reread_affected_ads
from zones.core.search.follower import publish_and_index

pytestmark = pytest.mark.usefixtures("release")
NOW = timezone.now()


def create(name, **options):
    return operations.create_term(name=name, kind="tool", fields=["software"], now=NOW, **options)


def pin(key, pinned):
    publishing.fill_tables(now=NOW)
    operations.pin_alias(alias=TermAlias.objects.get(key=key), pinned=pinned, now=NOW)


def test_the_seed_needs_no_rows_and_is_held_between_checks():
    assert current_matcher().version == release_seed().version
    with CaptureQueriesContext(connections[CORE_READ]) as asked:
        current_matcher()
    assert (len(asked), Term.objects.count()) == (0, 0)
    publishing.fill_tables(now=NOW)
    assert current_matcher().version == release_seed().version
    assert not DuePhrase.objects.exists()


def test_another_process_picks_up_a_change_at_its_next_check(monkeypatch, found):
    monkeypatch.setattr(queries, "SECONDS_BETWEEN_CHECKS", 0)
    monkeypatch.setattr(publishing, "look_again", lambda: None)
    old = Caller("careervector")(GetLexicon())
    assert Caller("careervector")(GetLexicon(old.version)).lexicon is None
    create("Zorblang")
    assert found("Zorblang") == ["zorblang"]
    assert "zorblang" in {skill.id for skill in Caller("careervector")(GetLexicon(old.version)).lexicon.skills}


def test_the_held_lexicon_serves_while_postgres_is_away(found):
    def away(*_):
        raise OperationalError

    create("Zorblang")
    current_matcher()
    queries.look_again()
    with connections[CORE_READ].execute_wrapper(away):
        assert found("Zorblang") == ["zorblang"]


def test_decisions_outlive_upgrades_and_imports(release, load, found):
    pin("k8s", False)
    operations.delete_terms(ids=["jira"], now=NOW)
    operations.disable_terms(ids=["python"], now=NOW)
    operations.edit_term(term=Term.objects.get(id="go"), name="Go language", kind="tool", fields=[], now=NOW)
    create("Zorblang", aliases=["zorbscript"])
    release(release.lines.replace("Code review | knowledge", "Terraform | tool"))
    text = "k8s, Kubernetes, Jira, Python, zorbscript, Terraform, code review"
    wanted = ["kubernetes", "zorblang", "terraform"]
    assert found(text) == wanted  # before any worker has run
    publishing.follow_release(now=NOW)
    assert DuePhrase.objects.filter(text="Terraform").exists()
    assert not Term.objects.filter(id="code-review").exists()
    tags = "".join(f"{tag},90000\n" for tag in ("k8s", "jira", "python", "zorbscript"))
    load("stackoverflow", {"Tags.csv": f"TagName,Count\n{tags}"})
    assert found(text) == wanted
    assert current_matcher().skills["go"].name == "Go language"
    assert Term.objects.get(id="zorblang").sources == ["stackoverflow", "operator"]
    pin("k8s", None)
    assert found("k8s") == ["kubernetes"]


def test_a_merge_moves_the_aliases_until_it_is_undone(found):
    create("Kube")
    create("Kubey")
    operations.merge_terms(ids=["kubey"], into="kube", now=NOW)
    operations.merge_terms(ids=["kube"], into="kubernetes", now=NOW)
    assert found("Kube, Kubey") == ["kubernetes", "kubernetes"]
    with pytest.raises(Invalid, match="must be in use"):
        operations.merge_terms(ids=["kubernetes"], into="kube", now=NOW)
    operations.enable_terms(ids=["kube"], now=NOW)
    assert found("Kube") == ["kube"]


def test_a_spelling_has_one_meaning(found):
    with pytest.raises(Invalid, match="already means Kubernetes"):
        create("Zorblang", aliases=["K8S"])
    assert found("Zorblang") == []
    pin("k8s", False)
    create("Zorblang", aliases=["K8S"])
    assert found("K8S") == ["zorblang"]


def test_a_change_reads_only_the_ads_that_it_can_affect():
    publish(
        ad("Developer", "You must know zorb pipelines."),
        ad("Tester", "You must know Zorb-Pipeline."),
        ad("Baker", "You must know bread."),
    )
    term = create("Zorb pipeline")
    assert reread_affected_ads(now=NOW) == 2
    publish_and_index()
    assert search(filters={"include": {"skill": (term.id,)}}).total == 2
    assert reread_affected_ads(now=NOW + SECOND_PASS) == 0
    assert not DuePhrase.objects.exists()
    operations.delete_terms(ids=[term.id], now=NOW)
    assert reread_affected_ads(now=NOW) == 2
    publish_and_index()
    assert [role.skills for role in search().roles] == [(), (), ()]


def test_a_large_change_starts_a_backfill(monkeypatch):
    monkeypatch.setattr(publishing, "MOST_PHRASES", 1)
    publish(ad("Baker", "You must know bread."))
    create("Zorblang", aliases=["zorbscript"])
    reread_affected_ads(now=NOW)
    assert Backfill.objects.get().step == "skills"


def test_a_new_seed_has_old_ads_read_again_though_the_console_was_never_opened(release):
    publishing.follow_release(now=NOW)
    assert not DuePhrase.objects.exists()
    release(release.lines.replace("Code review | knowledge", "Terraform | tool"))
    publishing.follow_release(now=NOW)
    assert DuePhrase.objects.filter(text="Terraform").exists()
