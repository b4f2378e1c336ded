import shutil

import pytest
from django.utils import timezone

from seam.messages.base import Unavailable
from seam.messages.roles import GetCorpusState
from tests.support.corpus import ad, core, publish, search, titles
from zones.core.capture.intake import close_ads
from zones.core.capture.models import Ad
from zones.core.roles.models import Publication
from zones.core.search import follower
from zones.core.search.index.store import Store
from zones.core.search.index.writer import Writer

pytestmark = pytest.mark.usefixtures("databases")


def test_the_index_follows_changes_and_closures():
    publish(ad("Welder", "Day shifts.", source_id="1"), ad("Baker"))
    publish(ad("Welder", "Night shifts.", source_id="1"))
    assert (titles("night"), titles("day")) == (["Welder"], [])
    close_ads(Ad.objects.filter(title="Baker"), "removed", now=timezone.now())
    follower.publish_and_index()
    assert titles() == ["Welder"]
    assert core(GetCorpusState()).version == Publication.objects.count() == 3


def test_a_writer_that_dies_mid_batch_shows_none_of_it(monkeypatch):
    publish(ad("Welder"))
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "commit", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            publish(ad("Baker"), ad("Cook"))
    assert titles() == ["Welder"]
    follower.catch_up(verify=True)
    assert sorted(titles()) == ["Baker", "Cook", "Welder"]


@pytest.mark.parametrize("damage", ["manifest", "missing", "cut", "flipped"])
def test_a_damaged_index_rebuilds_itself(settings, damage):
    publish(ad("Welder"), ad("Baker"))
    folder = Store.open(settings.INDEX_DIR).folder
    cards = (folder / "cards").read_bytes()
    if damage == "manifest":
        (settings.INDEX_DIR / "manifest").write_bytes(b"rubbish")
    elif damage == "missing":
        shutil.rmtree(folder)
    else:
        (folder / "cards").write_bytes(cards[:5] if damage == "cut" else cards[::-1])
    follower.catch_up(verify=damage == "flipped")
    assert not folder.exists()
    assert sorted(titles()) == ["Baker", "Welder"]


def test_a_missing_index_is_unavailable_and_not_empty(settings):
    publish(ad("Welder"))
    shutil.rmtree(settings.INDEX_DIR)
    with pytest.raises(Unavailable):
        search()


def test_the_index_of_another_database_is_not_served_on(settings):
    publish(ad("Welder"))
    folder = Store.open(settings.INDEX_DIR).folder
    Publication.objects.update(published_at=timezone.now())
    follower.catch_up()
    assert Store.open(settings.INDEX_DIR).folder != folder
