"""Random histories of made-up traits, so close to each other that most decisions hang on a third ad."""

from array import array
from collections import defaultdict
from random import Random

import pytest

from zones.core.reading.fingerprint import Fingerprint
from zones.core.roles import grouping, merging
from zones.core.roles.grouping import Published, group
from zones.core.roles.traits import PIN, Traits


def made_up(random):
    start, length = random.choice([0, 15, 30]), random.choice([20, 100, 400, 400, 400])
    kept = random.sample(range(start, start + 24), random.choice([24, 24, 22, 19, 15]))
    job = tuple(sorted({*kept, *random.sample(range(80), random.choice([0, 0, 2, 6]))}))[: length // 10]
    pins = [random.choice("pq")] if random.random() < 0.15 else []
    shifts = random.choice([[], [], ["day"], ["night"]])
    return Traits(
        text=Fingerprint(array("H", job).tobytes(), b"", hash(job), hash(job), length),
        employer=random.choice(["lark", "lark", "lark", "larkspur", "fox", ""]),
        names_employer=random.random() < 0.5,
        source=random.choice("ab"),
        years=random.choice([-1, -1, 2, 4, 8]),
        skills=b"",
        marks=(*((PIN, pin) for pin in pins), *(("shift", shift) for shift in shifts)),
        keys=tuple(sorted([*random.sample(range(5), random.choice([1, 1, 2])), *map(ord, pins)])),
        places=(random.choice("xyz"),),
        references=tuple(random.sample(range(1000, 1030), random.choice([0, 1]))),
    )


def publish(corpus, batch):
    """`None` deletes an ad."""
    before = [corpus.pop(ad_id) for ad_id in batch if ad_id in corpus]
    unseen = dict(corpus)

    def find(keys):
        return {ad_id: unseen.pop(ad_id) for ad_id, ad in list(unseen.items()) if not keys.isdisjoint(ad.traits.keys)}

    changed = {ad_id: traits for ad_id, traits in batch.items() if traits}
    groups = group(changed, before, find)
    untouched = {ad_id: ad for ad_id, ad in corpus.items() if not any(ad_id in ids for ids in groups)}
    touched = {ad.role_id for ad in (*before, *(corpus[ad_id] for ad_id in corpus.keys() - untouched.keys()))}
    assert touched.isdisjoint(ad.role_id for ad in untouched.values()), "a role was decided without all its ads"
    for ids in groups:
        corpus |= {ad_id: Published(changed.get(ad_id) or corpus[ad_id].traits, str(ids)) for ad_id in ids}


def assert_as_if_decided_at_once(corpus):
    roles = defaultdict(list)
    for ad_id in sorted(corpus):
        roles[corpus[ad_id].role_id].append(ad_id)
    assert sorted(roles.values()) == group({ad_id: ad.traits for ad_id, ad in corpus.items()})


@pytest.mark.parametrize(("all_pairs", "likeliest"), [(2, 1), (3, 2), (5, 6), (16, 6)])
def test_deciding_only_around_each_change_equals_deciding_everything(monkeypatch, all_pairs, likeliest):
    monkeypatch.setattr(grouping, "ALL_PAIRS", all_pairs)
    monkeypatch.setattr(grouping, "LIKELIEST", likeliest)
    for random in map(Random, range(40)):
        corpus, choices = {}, [None] * 10 + [made_up(random) for _ in range(30)]
        for size in random.choices([1, 1, 2, 10], k=25):
            publish(corpus, {random.randrange(30): random.choice(choices) for _ in range(size)})
            assert_as_if_decided_at_once(corpus)


@pytest.mark.parametrize("share", [0.5, 1])
def test_a_backfill_in_batches_ends_with_the_groups_of_the_new_rule(monkeypatch, share):
    for random in map(Random, range(40)):
        corpus = {}
        publish(corpus, {ad_id: made_up(random) for ad_id in range(30)})
        with monkeypatch.context() as rule:
            rule.setattr(grouping, "ALL_PAIRS", 3)
            rule.setattr(merging, "COPY", share)
            rule.setattr(merging, "OTHER_PLACE", share)
            for start in range(0, 30, 3):
                ads = range(start, start + 3)
                publish(corpus, {ad_id: random.choice([corpus[ad_id].traits, made_up(random)]) for ad_id in ads})
            assert_as_if_decided_at_once(corpus)
