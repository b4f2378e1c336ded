from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from seam.messages.search import Filters, Search
from seam.messages.vocabulary import OCCUPATIONS
from seam.skills.matcher import Matcher
from zones.core.capture.boards import active_boards
from zones.core.capture.models import Ad, Revision
from zones.core.demo import market, operations
from zones.core.demo.content import read_content
from zones.core.demo.writing import write_ads
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.facts import occupation_of
from zones.core.reading.pipeline import read
from zones.core.roles.models import Publication, Role
from zones.core.search.queries import search

NOW = datetime.now(UTC)
CONTENT = read_content()
OPENINGS = market.openings(CONTENT)


def test_one_seed_gives_one_market():
    assert market.openings(CONTENT, roles=200) == OPENINGS[:200] != market.openings(CONTENT, roles=200, seed=2)


def test_the_market_spans_every_occupation_and_many_countries_and_languages():
    assert {occupation_of(opening.title) for opening in OPENINGS} >= OCCUPATIONS.keys()
    assert len({opening.country.code for opening in OPENINGS}) >= 15
    assert {opening.job.language for opening in OPENINGS} == {"en", "de", "fr", "es"}


def test_a_rising_skill_is_asked_for_more_often_of_late():
    def share(openings):
        return sum("LLMs" in opening.required for opening in openings) / len(openings)

    by_age = sorted(OPENINGS, key=lambda opening: opening.spells[0])
    assert share(by_age[:1500]) > 1.5 * share(by_age[-1500:])


def test_the_readers_get_out_what_each_kind_of_ad_states():
    matcher = Matcher(seed_lexicon())
    kinds = {(o.country.code, o.job.language, o.workplace, o.pay and o.pay.period): o for o in OPENINGS}
    for opening in kinds.values():
        language, pay = opening.job.language, opening.pay
        ad = write_ads(opening, CONTENT.wording[language], spell=0, posted=NOW.date(), pay=pay)[0]
        reading = read(ad, matcher=matcher, neighbours={}, seen=NOW)
        facts = reading.facts
        assert urlsplit(ad.url).hostname.endswith(".example")
        assert [place.country for place in reading.places.places] == [opening.country.code]
        assert (reading.places.workplace, facts.language) == (opening.workplace, language)
        assert (facts.min_years or 0, facts.sponsorship) == (opening.years, opening.sponsorship)
        assert (facts.pay and (facts.pay.min, facts.pay.max, facts.pay.currency, facts.pay.period)) == (
            pay and (pay.min, pay.max, pay.currency, pay.period)
        )
        assert not pay or facts.pay.yearly_max


def test_a_load_that_was_cut_short_ends_as_a_whole_one_and_is_not_done_twice(databases, monkeypatch):
    real = operations.publish

    def failing(*, now):
        if now > NOW - timedelta(days=60):
            raise KeyboardInterrupt
        real(now=now)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(operations, "publish", failing)
        operations.load_demo(now=NOW, roles=300)
    operations.load_demo(now=NOW + timedelta(days=3), roles=300)

    openings, cards = OPENINGS[:300], [role.card for role in Role.objects.all()]
    assert sorted(card.title for card in cards) == sorted(opening.title for opening in openings)
    assert search(Search(filters=Filters(status="open"))).results.total == sum(o.spells[-1][1] < 0 for o in openings)
    assert sum(card.reposts for card in cards) == sum(len(opening.spells) - 1 for opening in openings) > 0
    assert Revision.objects.values("ad__role").distinct().count() == sum(o.raised is not None for o in openings) > 0
    assert max(card.posted for card in cards) == NOW.date()
    assert min(card.first_seen for card in cards) < NOW.date() - timedelta(days=170)
    assert not active_boards().exists()

    before = Ad.objects.count(), Publication.objects.count()
    operations.load_demo(now=NOW + timedelta(days=30))
    assert (Ad.objects.count(), Publication.objects.count()) == before


def test_fictional_ads_stay_out_of_a_real_data_folder(databases):
    with pytest.raises(CommandError, match="up --demo"):
        call_command("load_demo")
    assert not Ad.objects.exists()
