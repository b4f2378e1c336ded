import pytest

from seam.messages.search import Search
from tests.instance import wait_until
from tests.support.corpus import ad, core, publish, search
from zones.core.meaning import encoders, operations
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.meaning.title_space import MODEL


@pytest.fixture
def meaning(databases, settings):
    settings.EMBEDDING_MODEL = MODEL
    publish(
        ad("Attorney", location="Boston, MA"),
        ad("Legal Counsel", location="Berlin, Germany"),
        ad("Receptionist", "You greet each lawyer."),
        ad("Staff Accountant"),
        ad("Account Executive"),
        ad("Key Account Manager"),
        ad("Welder"),
    )
    operations.embed_all()
    wait_until(lambda: core(Search(q="lawyer")).provenance.model and search("lawyer").related)


def found(query, **options):
    return [(role.title, role.related) for role in search(query, **options).roles]


def test_meaning_finds_related_roles_but_keeps_names_and_operators_exact(meaning):
    assert found("lawyer") == [("Attorney", True), ("Legal Counsel", True), ("Receptionist", False)]
    assert found("lawyer in berlin") == [("Legal Counsel", True)]
    for exact in (found('"lawyer"'), found("lawyer -welder"), found("lawyer", exact=True)):
        assert exact == [("Receptionist", False)]
    assert found("accountant", sort="newest") == [("Staff Accountant", False)]


def test_each_title_is_embedded_once_and_keywords_do_not_wait(meaning):
    publish(ad("WELDER (m/w/d)", company="Other"), ad("Solicitor"))
    assert found("solicitor")[0] == ("Solicitor", False)
    progress = []
    operations.embed_all(lambda done, total: progress.append(total))
    assert progress == [1]


def test_a_missing_model_leaves_keyword_search_working(databases, settings, tmp_path):
    settings.EMBEDDING_MODEL = str(tmp_path)
    publish(ad("Welder"))
    operations.embed_unless_failing()
    answer = core(Search(q="welder"))
    assert (answer.results.total, answer.meaning, answer.provenance.model) == (1, "preparing", None)
    assert "did not load" in Encoder.objects.get().error


def test_another_models_vectors_go_once_the_new_ones_are_there(meaning):
    Encoder.objects.update(name="an earlier model")
    operations.embed_all()
    assert Encoder.objects.count() == 1
    assert TitleVector.objects.exclude(vector=None).count() == 7


@pytest.mark.skipif(not encoders.EXPORTS, reason="ONNX Runtime has no build for this Python")
def test_the_export_agrees_with_the_model():
    texts = ["registered nurse", "senior c++ engineer, trading", "koch", "truck driver cdl a", "chief of staff"]
    agreement = (encoders.query_encoder(MODEL)(texts) * encoders.title_encoder(MODEL)(texts)).sum(axis=1)
    assert agreement.min() > 0.95
