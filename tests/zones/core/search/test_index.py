"""The index against a plain reference, over any history of additions, changes and merges."""

import random
from collections import Counter
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.roles import RoleCard
from seam.messages.search import Filters, Search
from seam.messages.vocabulary import Place
from seam.skills.matcher import Matcher, build_lexicon
from zones.core.packing import pack
from zones.core.search import queries, scope
from zones.core.search.index import postings
from zones.core.search.index.snapshot import latest
from zones.core.search.index.writer import Entry, Writer
from zones.core.search.matching import find
from zones.core.search.query import parse

WORDS = ["ka", "lo", "mi", "nu", "pe", "c++", "zo"]
COUNTRIES = ["US", "DE", "JP", "BR"]
NO_SKILLS = Matcher(build_lexicon([], []))


def random_role(rng, number):
    def line(most):
        return " ".join(rng.choices(WORDS, k=rng.randint(1, most)))

    card = RoleCard(
        id=f"{random.Random(number).getrandbits(64):016x}",
        title=line(2),
        company="Firm",
        company_id=f"firm-{rng.randrange(4)}",
        places=tuple(Place(country) for country in rng.sample(COUNTRIES, rng.randint(0, 3))),
        posted=date(2026, 1, rng.randint(1, 3)),
        first_seen=date(2026, 1, 3),
    )
    return card, "\n".join(line(4) for _ in range(rng.randint(0, 2)))


def write(root, batches):
    writer, roles = Writer.create(root), {}
    for batch in batches:
        writer.remove([card.id for card, _ in batch])
        writer.add([Entry(pack(card), text) for card, text in batch])
        roles |= {card.id: (card, text) for card, text in batch}
    writer.commit(1, None)
    return roles


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    """The same 900 roles twice: reached through many changes, and written at once."""
    rng = random.Random(7)
    history = [[random_role(rng, n) for n in rng.sample(range(900), rng.randint(1, 70))] for _ in range(70)]
    grown, rebuilt = tmp_path_factory.mktemp("grown"), tmp_path_factory.mktemp("rebuilt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postings, "_MERGE_STEP", 500)
        patch.setattr(postings, "_DENSE_FROM_ROWS", 300)
        patch.setattr(postings, "MAX_SEGMENT_ROWS", 700)
        roles = write(grown, history)
    write(rebuilt, [list(roles.values())])
    return roles, latest(grown), latest(rebuilt)


terms = st.tuples(st.booleans(), st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join))
queries_ = st.tuples(st.lists(st.lists(terms, min_size=1, max_size=2), max_size=3), st.lists(terms, max_size=1))


def typed(query):
    def term(in_title, phrase):
        return "title:" * in_title + (f'"{phrase}"' if " " in phrase else phrase)

    wanted, unwanted = query
    return " ".join([*(" OR ".join(term(*t) for t in group) for group in wanted), *("-" + term(*t) for t in unwanted)])


def holds(query, card, text):
    def has(in_title, phrase):
        return any(f" {phrase} " in f" {line} " for line in [card.title, *([] if in_title else text.split("\n"))])

    wanted, unwanted = query
    return all(any(has(*term) for term in group) for group in wanted) and not any(has(*term) for term in unwanted)


def test_segments_were_merged(indexes):
    assert 3 < len(indexes[1].manifest.segments) < 20


@pytest.mark.parametrize("scored", [False, True])
@given(queries_)
def test_hits_and_counts_agree_with_brute_force(indexes, scored, query):
    roles, index, _ = indexes
    rows = find(index, parse(typed(query)), NO_SKILLS, scored=scored).found.rows()
    expected = [card for card, text in roles.values() if holds(query, card, text)]
    assert sorted(index.card(row).id for row in rows) == sorted(card.id for card in expected)
    column = index.choices["country"]
    counted = {column.labels[code].value: count for code, count in enumerate(column.counts(rows)) if count}
    assert counted == Counter(c for card in expected for c in [place.country for place in card.places] or [""])


@given(
    queries_,
    st.sampled_from(["relevance", "newest", "pay"]),
    st.sampled_from([0, 590, 700]),
    st.sampled_from(COUNTRIES),
)
def test_equal_ids_name_equal_bytes_however_the_index_was_built(indexes, query, sort, offset, country):
    request = Search(
        q=typed(query), sort=sort, offset=offset, filters=Filters(exclude={"country": (country,) * (offset == 0)})
    )
    answers = []
    for index in indexes[1:]:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(scope, "current_index", lambda index=index: index)
            patch.setattr(scope, "current_matcher", lambda: NO_SKILLS)
            answers.append(queries.search(request))
    assert answers[0] == answers[1]
    assert answers[0].is_intact()
