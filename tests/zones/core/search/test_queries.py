from datetime import timedelta

import pytest
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.base import Invalid, NotFound
from seam.messages.roles import GetChanges, GetCorpusState
from seam.messages.search import Abilities, Explain, Filters, FindSimilar, GetCards, Mutes, Near, Search, Suggest
from tests.support.corpus import ad, core, publish, search, titles
from zones.core.roles.operations import merge_roles
from zones.core.search.index import snapshot

pytestmark = pytest.mark.usefixtures("databases")


def days_ago(days):
    return str(timezone.now().date() - timedelta(days))


def counts(results, facet):
    return {value.value: value.count for value in results.facets[facet].values}


def test_an_empty_corpus_answers_with_nothing():
    assert search("nurse").total == 0
    assert core(GetCorpusState()).open_roles == 0
    assert core(Suggest(prefix="nu")) == ()


def test_words_are_found_anywhere_in_the_ad_and_the_title_ranks_first():
    publish(ad("Cook", "Fill the pots. " * 900 + "You also help our welder."), ad("Welder"), ad("Baker"))
    assert titles("welder") == ["Welder", "Cook"]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("accountant", {"Staff Accountants"}),
        ("accounting", {"Accounting Clerk"}),
        ("account", {"Account Executive"}),
        ("program", {"Program Manager"}),
        ("manage", {"Kitchen Lead"}),
        ("MÜNCHNER cafe", {"Barista"}),
        ("c++", {"Engine Developer"}),
        ("c#", {"Tools Developer"}),
        (".net", {"Tools Developer"}),
        ("k8s", {"Platform Developer", "Cluster Admin"}),
        ("kubernetes", {"Platform Developer", "Cluster Admin"}),
        ("skill:k8s", {"Platform Developer", "Cluster Admin"}),
        ('"k8s"', {"Cluster Admin"}),
        ("developer -c++ -title:tools", {"Platform Developer"}),
        ("barista OR clerk", {"Barista", "Accounting Clerk"}),
        ("developer -(c++ OR k8s)", {"Tools Developer"}),
        ("developer NOT (engine OR tools)", {"Platform Developer"}),
        ("barista or clerk", {"Barista", "Accounting Clerk"}),
        ("title:barsita", {"Barista"}),
        ("title:(barista OR clerk)", {"Barista", "Accounting Clerk"}),
        ("(program manager) OR (kitchen lead)", {"Program Manager", "Kitchen Lead"}),
        ("(kitchen night) -(shifts night)", {"Kitchen Lead"}),
        ('"busy kitchen"', {"Kitchen Lead"}),
        ('"kitchen busy"', set()),
        ('"kitchen night"', set()),
        ('title:"program manager"', {"Program Manager"}),
        ("company:nordwind", {"Barista"}),
        ("barista jobs in lisbon", {"Barista"}),
        ("看護師", {"正看護師"}),
    ],
)
def test_the_query_language(query, found):
    publish(
        ad("Staff Accountants"),
        ad("Accounting Clerk"),
        ad("Account Executive", "We sell to Nordwind."),
        ad("Program Manager"),
        ad("Kitchen Lead", "<p>Managing a busy kitchen</p><p>Night shifts</p>"),
        ad("Barista", "Unser Münchner Café", company="Nordwind", location="Lisbon, Portugal"),
        ad("Engine Developer", "Programming in C++."),
        ad("Tools Developer", "C#/.NET experience."),
        ad("Platform Developer", "Experience with Kubernetes."),
        ad("Cluster Admin", "Experience with k8s."),
        ad("正看護師"),
    )
    assert set(titles(query)) == found


def test_a_typo_is_corrected_but_a_rare_word_is_not():
    publish(ad("Physiotherapist"), ad("Maker"))
    results = search("fisiotherapist OR x physiotherpist")
    assert search("physiotherpist").corrected == "physiotherapist"
    assert titles("physiotherpist") == ["Physiotherapist"]
    assert results.total == 0
    assert search("physiotherpist", exact=True).total == 0
    assert (search("baker").corrected, search("baker").total) == (None, 0)


def test_no_text_is_a_syntax_error():
    publish(ad("Welder"))

    @given(
        st.lists(
            st.sampled_from(['"', "-", " ", "OR", "title:", "skill:", "(", "c++", "\0"]) | st.text(max_size=3),
            max_size=15,
        )
    )
    def check(parts):
        assert search("".join(parts)).total in (0, 1)

    check()


def test_a_word_that_only_looks_like_a_field_is_a_word():
    """A Turkish keyboard gives these, and a pattern that ignores case takes both letters for an i."""
    publish(ad("Welder", "Your title: welder."), ad("Cook", "Your title and your welder."))
    assert set(titles("tıtle: welder")) == set(titles("TİTLE: welder")) == {"Welder", "Cook"}


def test_a_query_past_the_limit_is_refused():
    with pytest.raises(Invalid, match="64 words"):
        search("word " * 65)


def test_phrases_that_would_take_too_long_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(snapshot, "SMALL_CORPUS", 1)
    publish(ad("Welder", "One of the team, and the best of the night shift. " * 60 + "Red hot pipe work."))
    common, rare = ("of the", "and the", "the team", "night shift"), ("red hot", "hot pipe", "pipe work", "the pipe")
    for total, find in (
        (1, lambda phrases: search(" OR ".join(f'"{phrase}"' for phrase in phrases))),
        (1, lambda phrases: search(abilities=Abilities(phrases=phrases))),
        (0, lambda phrases: search(mutes=Mutes(words=phrases))),
    ):
        with pytest.raises(Invalid, match="such as “of the”"):
            find(common)
        assert find(rare).total == total


@pytest.fixture
def market():
    publish(
        ad("Nurse A", "2+ years of experience. $40 per hour.", location="Boston, MA", published_at=days_ago(2)),
        ad("Nurse B", "Salary: $90,000 - $130,000 a year.", location="Cambridge, MA", published_at=days_ago(20)),
        ad("Nurse C", "6+ years of experience.", location="Austin, TX", workplace="hybrid", published_at=days_ago(9)),
        ad("Nurse D", location="Berlin, Germany", secondary_locations=("Boston, MA",), published_at=days_ago(40)),
        ad("Nurse E", location="Remote - Canada", published_at=days_ago(50)),
        ad("Nurse F", location="Remote - US", published_at=days_ago(60)),
        ad("Nurse G", published_at=days_ago(70)),
        ad("Nurse H", location="Boston, MA", published_at=days_ago(80), expires_at=days_ago(3)),
    )


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({}, "ABCDEFG"),
        ({"status": "closed"}, "H"),
        ({"include": {"country": ("us",)}}, "ABCDF"),
        ({"include": {"country": ("Germany", "CA")}}, "DE"),
        ({"include": {"country": ("DE",)}, "keep_unstated": ("place",)}, "DG"),
        ({"include": {"country": ("US",), "region": ("US.TX",)}}, "C"),
        ({"include": {"city": ("Boston",)}}, "AD"),
        ({"exclude": {"country": ("US",)}}, "EG"),
        ({"include": {"workplace": ("Hybrid",)}}, "C"),
        ({"include": {"company": ("nobody",)}}, ""),
        ({"near": Near("Boston", km=20)}, "ABD"),
        ({"near": Near("Boston", km=1)}, "AD"),
        ({"near": Near("Austin, TX", others=("Canada", "Potsdam"))}, "CDE"),
        ({"near": Near("Boston", km=20, or_remote=True)}, "ABDF"),
        ({"max_years": 3}, "A"),
        ({"max_years": 3, "keep_unstated": ("years",)}, "ABDEFG"),
        ({"min_pay": 120_000}, "B"),
        ({"min_pay": 5_000_000, "pay_currency": "JPY"}, "AB"),
        ({"max_age_days": 10}, "AC"),
    ],
)
def test_filters(market, filters, kept):
    assert "".join(sorted(title[-1] for title in titles("nurse", filters=filters))) == kept


def test_a_facet_counts_under_every_filter_but_its_own(market):
    results = search(filters={"include": {"country": ("DE",)}, "max_age_days": 45})
    assert results.total == 1
    assert counts(results, "country") == {"US": 4, "DE": 1}
    assert counts(results, "region") == {"DE.16": 1}
    assert counts(results, "age")["90"] == 1
    assert search().facets["pay"].unstated == 5


def test_an_empty_result_names_the_filter_to_loosen(market):
    results = search(filters={"include": {"region": ("US.TX",)}, "min_pay": 50_000})
    assert [(step.filter, step.total) for step in results.loosen] == [("place", 2), ("pay", 1)]


def test_sorting(market):
    assert titles(sort="newest")[:3] == ["Nurse A", "Nurse C", "Nurse B"]
    assert titles(sort="pay")[:2] == ["Nurse B", "Nurse A"]


def test_an_unknown_place_is_named(market):
    with pytest.raises(Invalid, match="Qqzzx"):
        search(filters={"near": Near("Qqzzx")})


def test_match_sorts_by_a_smoothed_ratio_and_counts_phrases_on_both_sides():
    mine = ["Python", "Docker", "Kubernetes", "Terraform", "PostgreSQL", "Django", "Linux", "Redis", "GraphQL"]
    publish(
        ad("One", "Requirements: Python"),
        ad("Nine", f"Requirements: {', '.join(mine)}, Scala"),
        ad("Phrase", "Requirements: Scala and tide pool tending"),
        ad("Bare"),
    )
    roles = search(sort="match", abilities=Abilities(tuple(mine), ("Tide pool tending",))).roles
    assert [(role.title, role.match.percent) for role in roles] == [
        ("Nine", 90),
        ("One", 100),
        ("Phrase", 50),
        ("Bare", None),
    ]
    assert roles[0].match.lack == ("Scala",)


def test_skills_filter_by_all_or_any():
    publish(ad("Both", "Python and Docker"), ad("Single", "Python"), ad("Neither"))
    chosen = {"include": {"skill": ("python", "Docker")}}
    assert titles(filters=chosen) == ["Both"]
    assert set(titles(filters={**chosen, "any_skill": True})) == {"Both", "Single"}


def test_mutes_hide_a_role_a_company_and_a_word():
    publish(ad("First"), ad("Second", company="Loud Inc"), ad("Third", "Commission only."), ad("Fourth"))
    mutes = Mutes(roles=(search("first").roles[0].id, "nonsense"), companies=("Loud Inc",), words=("commission only",))
    assert titles(mutes=mutes) == ["Fourth"]


def test_one_employer_does_not_flood_the_top_and_pages_never_overlap():
    teams = ["Oak", "Elm", "Ash", "Fir", "Yew", "Pine", "Birch", "Cedar", "Maple", "Larch"]
    publish(
        *(ad(f"Welder, {team}", company="Giant") for team in teams),
        *(ad(f"Night Welder, {team} Yard") for team in teams[:4]),
    )
    whole = search("welder").roles
    assert sum(role.company == "Giant" for role in whole[:6]) < 5
    assert [role for offset in range(0, 14, 3) for role in search("welder", offset=offset, limit=3).roles] == list(
        whole
    )


def test_a_result_id_names_its_bytes_and_its_corpus_version():
    publish(ad("Welder"), ad("Baker"))
    first = core(Search(q="welder"))
    assert first.is_intact()
    assert core(Search(q="welder")).result_id == first.result_id
    publish(ad("Cook"))
    later = core(Search(q="welder"))
    assert (later.results, later.request_key) == (first.results, first.request_key)
    assert later.result_id != first.result_id


def test_typeahead_offers_titles_skills_companies_and_places():
    publish(ad("Senior Bookkeeper", "Bootstrap and CSS, k8s.", company="Bold Books", location="Bogotá, Colombia"))
    assert {suggestion.kind for suggestion in core(Suggest(prefix="Bo"))} >= {"title", "skill", "company", "city"}
    assert core(Suggest(prefix="k8s"))[0].label == "Kubernetes"
    assert core(Suggest(prefix="Kolumbien"))[0].value == "CO"


def test_similar_roles_leave_out_the_role_itself_and_other_trades():
    publish(ad("Pastry Chef"), ad("Head Pastry Chef"), ad("Tax Lawyer"))
    own = search("title:pastry -title:head").roles[0]
    assert [role.title for role in core(FindSimilar(id=own.id))] == ["Head Pastry Chef"]


def test_a_hidden_role_is_explained_by_its_url():
    publish(ad("Welder", "Night shifts.", url="https://jobs.example.org/7", location="Oslo, Norway"))
    hiding = Search(q="baker", filters=Filters(include={"country": ("SE",)}), mutes=Mutes(words=("night", "day")))
    why = core(Explain("https://jobs.example.org/7?utm_source=mail", hiding))
    assert (why.found_by_words, why.filters, why.muted_words, why.role_muted) == (False, ("place",), ("night",), False)
    assert core(Explain(f"https://here.example/roles/{why.role.id}", Search())).filters == ()
    with pytest.raises(NotFound):
        core(Explain("https://jobs.example.org/8", Search()))


def test_the_feed_names_new_roles_and_their_cards_can_be_fetched():
    publish(ad("Baker"))
    start = core(GetChanges())
    publish(ad("Welder", "MIG welding"))
    (change,) = core(GetChanges(start.through)).changes
    assert (start.changes, change.kind, change.backfill) == ((), "new", False)
    cards = core(GetCards((change.role_id, "0" * 16, "\0"), Abilities(("MIG welding",))))
    assert [(card.title, card.match.have) for card in cards.values()] == [("Welder", ("MIG welding",))]
    assert titles(among=(change.role_id,)) == ["Welder"]


def test_an_answer_says_what_the_names_in_its_filters_were_taken_to_be():
    publish(ad("Admin", "You run Kubernetes.", location="Berlin, Germany"))
    results = search(filters={"include": {"skill": ("k8s",), "country": ("DE",)}, "exclude": {"country": ("france",)}})
    assert results.resolved == {"skill": {"k8s": "kubernetes"}, "country": {"france": "FR"}}


def test_soft_skills_are_counted_only_when_chosen():
    publish(ad("Admin", "You bring Kubernetes and strong communication skills."))
    assert counts(search(), "skill") == {"kubernetes": 1}
    assert counts(search(filters={"include": {"skill": ("communication",)}}), "skill")["communication"] == 1


def test_a_distance_counts_and_can_keep_the_roles_that_are_placed_too_vaguely():
    places = {"Baker": "Berlin", "Cook": "Germany", "Welder": None, "Nurse": "Munich", "Vet": "France"}
    publish(*(ad(title, location=place) for title, place in places.items()))
    near = {"near": Near("Berlin")}
    assert (titles(filters=near), search(filters=near).near_unstated) == (["Baker"], 2)
    assert set(titles(filters=near | {"keep_unstated": ("near",)})) == {"Baker", "Cook", "Welder"}


def test_a_place_with_no_roles_still_narrows_its_country():
    publish(ad("Baker", location="Berlin"))
    assert titles(filters={"include": {"country": ("DE",), "city": ("Berlin",)}}) == ["Baker"]
    assert titles(filters={"include": {"country": ("DE",), "city": ("Munich",)}}) == []
    assert titles(filters={"include": {"country": ("DE",), "region": ("DE.02",)}}) == []


def test_a_common_abbreviation_and_its_word_find_each_other():
    publish(ad("Sr. Baker", location="Leeds, England"), ad("Senior Baker"), ad("Baker"))
    assert set(titles("senior baker")) == set(titles("sr baker")) == {"Sr. Baker", "Senior Baker"}
    assert titles("baker -senior") == ["Baker"]
    assert titles("baker uk") == ["Sr. Baker"]
    assert titles('"senior" baker') == ["Senior Baker"]


def test_an_edit_to_any_ad_of_a_role_can_be_found():
    text = (
        "You bake sourdough and rye before dawn, shape loaves by hand, keep the starter alive, order flour from the "
        "mill, train two apprentices, clean the deck oven and plan the seasonal range with the owner of the shop. "
        "You also price each loaf and keep the allergen records for the council inspector. "
    )
    lead = ad("Baker", f"{text}Cardamom too.", location="Leeds", url="https://tallow.example/1")
    for word in ("figs", "plums"):
        publish(lead, ad("Baker", text + word, location="York", url="https://tallow.example/2"))
        assert [role.ad_count for role in search(word, exact=True).roles] == [2]


def test_a_muted_role_stays_muted_after_a_merge():
    publish(ad("Welder"), ad("Baker"))
    first, second = (role.id for role in search().roles)
    merge_roles([first, second])
    publish()
    assert search().total == 1
    assert search(mutes=Mutes(roles=(first,))).total == search(mutes=Mutes(roles=(second,))).total == 0
