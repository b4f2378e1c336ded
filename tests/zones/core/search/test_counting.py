"""Sets of rows, counts and the order against plain references, in every snapshot of a growing index."""

import random
from collections import Counter
from datetime import date

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.messages.roles import RoleCard, RoleSkill
from seam.messages.vocabulary import Place
from zones.core.packing import pack
from zones.core.search import ranking
from zones.core.search.index import blocks, postings
from zones.core.search.index.postings import MAX_POSITION
from zones.core.search.index.ragged import Values
from zones.core.search.index.rowset import RowSet
from zones.core.search.index.schema import CHOICES
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Damaged, Store
from zones.core.search.index.writer import Entry, Writer

seeds = st.integers(0, 2**32)
shares = st.sampled_from([0, 0.01, 0.1, 0.6, 0.95, 1])


def random_card(rng, variety):
    def some(values, most):
        return tuple(rng.sample(values, min(len(values), rng.randint(0, most))))

    skills = rng.sample(range(70 * variety), rng.choice([0, 1, 15, 16, 17, 32, 33, 70]))
    return RoleCard(
        id=f"{rng.getrandbits(64):016x}",
        title=rng.choice(["Baker", "Cook"]),
        company_id=rng.choice([None, "oak", "elm"]),
        places=tuple(map(Place, some(["US", "DE", "JP", "BR", "FR"][:variety], variety))),
        workplace=rng.choice([None, "remote", "hybrid"]),
        sponsorship=rng.choice([None, True, False]),
        remote_from=some(["US", "DE", "JP"], variety - 1),
        datasets=some([f"set {number}" for number in range(6 * variety)], variety),
        skills=tuple(RoleSkill(f"skill-{number}", f"Skill {number}", "tool", True) for number in skills),
        posted=date(2026, 1, rng.randint(1, 3)),
        first_seen=date(2026, 1, 3),
        closed=rng.choice([None, None, None, date(2026, 1, 4)]),
    )


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Each batch brings new values, and one only removes. The layouts of most snapshots grow from an earlier one's."""
    root, rng = tmp_path_factory.mktemp("index"), random.Random(3)
    writer, cards, snapshots = Writer.create(root), [], []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "_BUILD_STEP", 50)
        patch.setattr(postings, "_DENSE_FROM_ROWS", 100)
        for variety, added in enumerate([0, 20, 150, 0, 400, 900]):
            writer.remove([card.id for card in cards[:: 7 + variety]])
            batch = [random_card(rng, variety) for _ in range(added)]
            writer.add([Entry(pack(card), "") for card in batch])
            writer.commit(variety, None)
            cards += batch
            snapshots.append(Snapshot(Store.open(root), snapshots[-1] if snapshots else None))
            for column in snapshots[-1].choices.values() if variety != 2 else ():
                column.counts(np.arange(len(cards)))
    return (
        snapshots,
        cards,
        [{n: {label.value for label in c.labels(card)} for n, c in CHOICES.items()} for card in cards],
    )


@given(st.integers(0, 300), shares, shares, seeds)
def test_sets_of_rows_behave_as_sets(size, share, other_share, seed):
    rng = np.random.default_rng(seed)
    weights, mask = (rng.random(size) < share) * np.uint8(128), rng.random(size) < other_share
    one, other = RowSet.of(weights), RowSet.of(mask)
    has = weights > 0
    for rows, expected in ((one, has), (one & other, has & mask), (one | other, has | mask), (one - other, has > mask)):
        assert rows.rows().tolist() == np.flatnonzero(expected).tolist()
        assert (len(rows), bool(rows)) == (expected.sum(), expected.any())
        assert [row in rows for row in range(size)] == rows.has(np.arange(size)).tolist() == expected.tolist()


@given(st.integers(0, 5), shares, st.booleans(), st.sampled_from([100, blocks.PIECE]), seeds)
def test_every_column_is_counted_exactly(history, version, share, only_open, piece, seed):
    snapshots, _, values = history
    index = snapshots[version]
    rows = np.flatnonzero((np.random.default_rng(seed).random(index.size) < share) & (index.open | (not only_open)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "PIECE", piece)
        for name, column in index.choices.items():
            counts = column.counts(rows).tolist()
            assert len(counts) == column.size
            counted = {column.labels[code].value: count for code, count in enumerate(counts) if count}
            assert counted == Counter(value for row in rows for value in values[row][name] or [""])


@given(st.integers(0, 5), st.sampled_from(["country", "dataset", "skill", "company"]), st.integers(0, 9), seeds)
def test_a_column_finds_the_rows_with_any_of_some_values(history, version, name, count, seed):
    snapshots, _, values = history
    column = snapshots[version].choices[name]
    codes = np.random.default_rng(seed).permutation(column.size - 1)[:count] + 1
    wanted = {column.labels[code].value for code in codes}
    assert column.has_any(codes).tolist() == [bool(wanted & row[name]) for row in values[: len(column.first)]]


@given(st.integers(0, 5), shares, st.sampled_from([0, 5, 300]), seeds)
def test_skills_had_are_the_same_by_rows_and_by_postings(history, version, share, count, seed):
    snapshots, _, values = history
    index, rng = snapshots[version], np.random.default_rng(seed)
    rows, had = np.flatnonzero(rng.random(index.size) < share), {f"skill-{n}" for n in rng.permutation(350)[:count]}
    expected = [len(had & values[row]["skill"]) for row in rows]
    codes = [code for code in map(index.choices["skill"].code, had) if code]
    assert index.counter.tally_skills(rows, codes).tolist() == expected
    assert index.choices["skill"].counts(rows).tolist() == index.choices["skill"].counts(rows.copy()).tolist()
    assert index.tally("skill", had).take(rows).tolist() == expected
    assert index.having({"skill": had}).has(rows).tolist() == [count > 0 for count in expected]
    assert (index.weights("skill", had).take(rows) > 0).tolist() == [count > 0 for count in expected]


@given(st.sampled_from([1, 2, 50, 10_000]), st.sampled_from([1, 7, 100, 2_000]), seeds)
def test_the_best_rows_are_those_of_a_whole_sort(history, levels, count, seed):
    snapshots, cards, _ = history
    values = np.random.default_rng(seed).integers(levels, size=len(cards))
    whole = sorted(range(len(cards)), key=lambda row: (values[row], cards[row].posted, cards[row].id), reverse=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ranking, "WINDOW", 1)
        assert (
            ranking.ranked(snapshots[-1], np.arange(len(cards)), values, count, strict=True).tolist() == whole[:count]
        )


def test_blocks_widen_when_codes_outgrow_them():
    first, more, bounds = np.array([3, 70_000]), np.array([1, 2]), np.array([0, 1, 2])
    narrow = blocks.Blocks().extended(Values(first[:1], more[:1], bounds[:2], 4))
    counts = narrow.extended(Values(first, more, bounds, 70_001)).scan(np.arange(2)).counts
    assert np.flatnonzero(counts).tolist() == [1, 2, 3, 70_000]


@pytest.mark.parametrize("code", [4, 300, -99])
def test_a_code_without_a_label_is_refused(code):
    with pytest.raises(Damaged):
        blocks.Blocks().extended(Values(np.array([1]), np.array([code], np.int32), np.array([0, 1]), 4))


def test_words_past_the_last_position_make_no_phrase(tmp_path):
    writer = Writer.create(tmp_path)
    texts = ["rye " * MAX_POSITION + "oat spelt oat oat", "oat spelt", "spelt " * 99 + "oat rye"]
    writer.add([Entry(pack(random_card(random.Random(text), 1)), text) for text in texts])
    writer.commit(1, None)
    index = Snapshot(Store.open(tmp_path))
    assert index.phrase("any", ["oat", "spelt"]).tolist() == [False, True, False]
    assert index.phrase("any", ["spelt", "oat"]).tolist() == [False, False, True]
    assert index.phrase("any", ["spelt", "spelt", "oat", "rye"]).tolist() == [False, False, True]


@given(st.sampled_from([1, 3, 50]), st.sampled_from([1, 20, 599, 601]), st.booleans(), seeds)
def test_a_short_page_is_the_start_of_a_long_one(history, levels, count, strict, seed):
    index = history[0][-1]
    rows, values = np.arange(index.size), np.random.default_rng(seed).integers(levels, size=index.size)
    whole = ranking.ranked(index, rows, values, index.size, strict=strict)
    assert ranking.ranked(index, rows, values, count, strict=strict).tolist() == whole[:count].tolist()
