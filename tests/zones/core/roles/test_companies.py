import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.search import Mutes
from seam.names import name_key
from tests.support import corpus
from tests.support.roles import ad, last_batch, put, role_of
from zones.core.roles.companies import company_named
from zones.core.roles.models import Company
from zones.core.roles.names import spelling
from zones.core.roles.operations import merge_companies
from zones.core.roles.queries import role_detail


@pytest.mark.parametrize(
    "names",
    [
        ("fig-and-fern", "Fig & Fern, Inc.", "FIG AND FERN", "The Fig + Fern Co.", "figandfern"),
        ("figandfern", "Fig & Fern", "fig-fern"),
        ("Müller Kälte GmbH & Co. KG", "muller-kalte"),
        ("larkspur.com", "Larkspur B.V.", "Larkspur®", "larkspurcareers"),
        ("O’Dowd's", "odowds"),
        ("Iris%20Software", "Iris Software"),
    ],
)
def test_spellings_are_one_company(db, names):
    assert {company_named(name) for name in names} == {Company.objects.get()}


def test_different_names_are_different_companies(db):
    names = ["Larkspur", "Larkspur Bank", "ANA", "Unknown Worlds", "Private Label Foods", "株式会社さくら", "Лютик"]
    assert len({company_named(name).id for name in names}) == len(names)


@pytest.mark.parametrize("name", [None, "", " ", "-", "Unknown", "N/A", "Company Confidential", "Confidential, Inc."])
def test_no_name_is_no_company(db, name):
    assert company_named(name) is None


@pytest.mark.parametrize(
    ("slug", "text", "shown"),
    [
        ("fig-and-fern", "At Fig & Fern we grow. FIG & FERN is hiring; see figandfern.com.", "Fig & Fern"),
        ("figandfern", "Fig & Fern is hiring.", "Fig & Fern"),
        ("Iris%20Software", "", "Iris Software"),
        ("TALLOW", "TALLOW IS HIRING. At Tallow we make soap.", "Tallow"),
        ("coldchainhq", "ColdChain keeps food fresh.", "ColdChain"),
        ("cold-chain", "A cold chain keeps food fresh.", "Cold Chain"),
    ],
)
def test_a_slug_is_shown_as_the_text_spells_it(slug, text, shown):
    assert spelling(slug, text).name == shown


def test_a_name_in_capitals_gives_way_unless_it_is_initials():
    assert spelling("Tallow").beats(spelling("TALLOW"))
    assert spelling("tallow", "Tallow makes soap.").beats(spelling("tallow", "ABOUT TALLOW"))
    assert spelling("TLW").beats(spelling("Tlw"))


def test_a_better_spelling_reaches_every_card_without_being_news(db):
    put(ad(1, company="figandfern"))
    put(ad(2, "sensors", company="Fig & Fern"))
    assert role_detail(role_of(1)).card.company == "Fig & Fern"
    assert last_batch()[role_of(1)].backfill
    put(ad(3, "routes", company="FIG & FERN INC"))
    assert Company.objects.get().name == "Fig & Fern"


@given(st.text(), st.text())
def test_any_name_has_a_short_key_and_a_spelling(name, text):
    assert len(name_key(name)) <= 200
    assert spelling(name, text).name or not name_key(name)


def test_a_mute_and_a_filter_follow_a_company_into_the_one_it_is_merged_with(db):
    corpus.publish(corpus.ad("Baker", company="Fig & Fern"), corpus.ad("Miller", company="Yarrow"), corpus.ad("Cook"))
    merged = company_named("Yarrow")
    merge_companies(keep=company_named("Fig & Fern"), others=[merged])
    corpus.publish()
    assert sorted(corpus.titles(filters={"include": {"company": (merged.slug,)}})) == ["Baker", "Miller"]
    assert corpus.titles(mutes=Mutes(companies=(merged.slug,))) == ["Cook"]
