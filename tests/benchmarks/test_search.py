import json

import pytest
from django.http import QueryDict

from benchmarks import instances, market_data, peer_search
from benchmarks.importing import ads_in, multiply
from benchmarks.market_data import chunks, load_pool
from benchmarks.search import PAGES, our_call
from benchmarks.workload import Workload
from seam.messages.search import Filters, Search
from web.search.params import parse_search
from zones.core.search import facets
from zones.core.search.index.store import Store

TOOLS = ["Python", "Kubernetes", "Salesforce", "Terraform", "Tableau", "Figma"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    def ad(number):
        lines = [f"We need solid experience with {TOOLS[(number + part) % 6]} in every project." for part in range(3)]
        place = ("Berlin, Germany", "Austin, TX")[number % 2]
        title = f"{('Software', 'Data', 'Sales')[number % 3]} Engineer"
        return {"title": title, "company": f"Firm {number}", "location": place, "description": "\n\n".join(lines)}

    path = tmp_path_factory.mktemp("corpus") / "ads.jsonl"
    path.write_text("\n".join(json.dumps(ad(number)) for number in range(30)))
    return path


@pytest.fixture(scope="module")
def pool(corpus):
    return load_pool(corpus.parent, corpus)


def roles(pool, size, **options):
    return [role for chunk in chunks(pool, size, **options) for role in chunk]


def test_a_market_is_the_same_whatever_its_size_or_where_it_is_resumed(pool):
    whole = roles(pool, 4_500)
    assert roles(pool, 100) == whole[:100]
    assert roles(pool, 4_500, start=4_000) == whole[4_000:]
    assert len({role.card.id for role in whole}) == 4_500


def test_a_role_has_the_skills_that_its_text_names(pool):
    for card, text in roles(pool, 200):
        assert {skill.name for skill in card.skills} & set(TOOLS) == {tool for tool in TOOLS if tool in text} != set()


def test_a_build_that_was_cut_short_goes_on_from_its_checkpoint(pool, tmp_path, monkeypatch):
    def interrupted(pool, size, start):
        yield from chunks(pool, 300, start=start)
        raise KeyboardInterrupt

    monkeypatch.setattr(market_data, "CHUNK", 100)
    monkeypatch.setattr(instances, "CHECKPOINT", 200)
    with monkeypatch.context() as patch:
        patch.setattr(instances, "chunks", interrupted)
        with pytest.raises(KeyboardInterrupt):
            instances.build_index(tmp_path, pool, 500)
    instances.build_index(tmp_path, pool, 500)
    store = Store.open(instances.index_folder(tmp_path, 500))
    store.verify(thoroughly=True)
    assert store.array("id", "uint64")[:500].tolist() == [int(role.card.id, 16) for role in roles(pool, 500)]
    assert (store.array("closed", "int32") > 0).tolist() == [False] * 500 + [True] * 166


def test_the_workload_is_seeded_half_filtered_and_fit_for_the_api(pool):
    searches = Workload(pool, 1).searches(40)
    assert searches == Workload(pool, 1).searches(40) != Workload(pool, 2).searches(40)
    assert sum(search.filters != Filters() for search in searches) == 20
    for search in searches:
        sent = parse_search(QueryDict(our_call(PAGES["match, all facets"](search)).path.partition("?")[2]), strict=True)
        assert (sent.q, sent.filters, sent.exact, sent.sort) == (search.q, search.filters, True, "match")


def test_the_peer_counts_our_facets_each_without_its_own_filter(pool):
    search = Search(q="engineer", filters=Filters(include={"country": ("DE",)}))
    counted = json.loads(peer_search.peer_call(search, pool.today).body)["aggs"]
    filtered = counted.pop("without_all")
    assert counted.keys() == {"country", "region", "city"}
    assert filtered["filter"] == {"bool": {"filter": [{"term": {"country": "DE"}}]}}
    assert {*counted, *filtered["aggs"]} == set(facets.ALL_FACETS)


def test_copies_of_the_corpus_have_employers_and_texts_of_their_own(corpus, tmp_path):
    multiply(corpus, 3, tmp_path / "larger.jsonl")
    ads = list(ads_in(tmp_path / "larger.jsonl"))
    assert len({ad["company"] for ad in ads}) == len(ads) == 90
    assert len({ad["description"] for ad in ads}) == 3 * len({ad["description"] for ad in ads_in(corpus)})
