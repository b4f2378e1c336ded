import msgspec
import pytest
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.search import Abilities, Filters, Near, Search
from web.api.parameters import SEARCH_PARAMETERS
from web.search.params import BadParameter, address, parse_search, to_pairs

NAMES = [parameter.name for parameter in SEARCH_PARAMETERS]
PLAUSIBLE = ["1", "0", "50", "100k", "de", "US.CA", "remote", "senior", "yes", "pay", "all", "EUR", "a, b", "C++ & C#"]


def parse(query):
    return parse_search(QueryDict(query), strict=True)


def test_every_part_of_a_search_has_a_parameter():
    assert parse(
        "q=nurse&exact=1&country=de&skill=Triage&not_company=Acme,+Inc.&any_skill=true&near=Bonn&km=25&or_remote=on"
        "&max_years=0&max_age_days=7&min_pay=60k&pay_currency=eur&keep_unstated=pay&status=all&sort=match"
        "&have=Excel,+SQL&have=wound+care&facets=skill,pay&facet_size=5&limit=10&page=3"
    ) == Search(
        q="nurse",
        exact=True,
        filters=Filters(
            include={"country": ("DE",), "skill": ("Triage",)},
            exclude={"company": ("Acme, Inc.",)},
            any_skill=True,
            near=Near("Bonn", 25, True),
            max_years=0,
            max_age_days=7,
            min_pay=60_000,
            pay_currency="EUR",
            keep_unstated=("pay",),
            status="all",
        ),
        sort="match",
        abilities=Abilities(phrases=("Excel", "SQL", "wound care")),
        facets=("pay", "skill"),
        facet_size=5,
        limit=10,
        offset=20,
    )


def test_case_order_and_spelling_do_not_make_another_search():
    one = parse("country=GB&country=DE&region=US.CA&workplace=onsite&employment=full_time&min_pay=90000")
    other = parse("Country=germany,uk&region=us-ca&workplace=On-Site&employment=Full+Time&min_pay=90,000&q=&km=")
    assert one.key() == other.key()


def test_a_json_object_reads_like_a_query_string():
    body = {"q": "cook", "country": ["fr", "be"], "exact": True, "limit": 5, "near": None}
    assert parse_search(body, strict=True) == parse("q=cook&country=FR&country=BE&exact=1&limit=5")
    with pytest.raises(BadParameter, match="country must be"):
        parse_search({"country": {"code": "FR"}})


@pytest.mark.parametrize(
    "query",
    [
        "limit=1001", "limit=-1", "limit=²", "limit=1&limit=2", "offset=100001", "page=0", "page=2&offset=5",
        "country=Narnia", "not_workplace=moon", "language=German", "min_pay=lots", "sort=best",
        "exact=maybe", "pay_currency=euros", "contry=DE", "q=" + "a" * 1001, "skill=" + "a" * 201,
        "&".join(f"near={number}" for number in range(60)),
    ],
    ids=lambda query: query[:24],
)  # fmt: skip
def test_a_bad_parameter_is_refused_by_name(query):
    with pytest.raises(BadParameter) as refusal:
        parse(query)
    assert refusal.value.name == query.partition("=")[0]


def test_pages_ignore_parameters_that_are_not_theirs():
    assert parse_search(QueryDict("q=cook&utm_source=mail")) == Search(q="cook")


@given(st.lists(st.tuples(st.sampled_from(NAMES), st.sampled_from(PLAUSIBLE) | st.text(max_size=12)), max_size=30))
def test_whatever_is_accepted_is_a_valid_message_and_survives_its_own_link(pairs):
    accepted, search = [], Search()
    for pair in pairs:
        try:
            search = parse(address("", [*accepted, pair])[1:])
            accepted.append(pair)
        except BadParameter:
            continue
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(search), type=Search) == search
    assert parse(address("", to_pairs(search))[1:]) == search
