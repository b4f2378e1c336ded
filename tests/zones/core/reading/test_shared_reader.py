import os
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest

from seam.skills.matcher import Matcher
from tests.support.roles import NOON, ad
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading import batches
from zones.core.reading.batches import Job, SharedReader


class Fatal:
    """Ends the worker that receives it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_killed_worker_costs_only_the_batches_in_hand(monkeypatch):
    monkeypatch.setattr(batches, "_WORKERS", 2)
    matcher = Matcher(seed_lexicon())
    with closing(SharedReader(expected=batches.WORTH_A_POOL)) as reader:
        with pytest.raises(BrokenExecutor):
            list(reader([("first", [Fatal()])], matcher))
        ((name, done),) = reader([("second", [Job(ad(), {}, NOON, None)])], matcher)
    assert name == "second" and len(done) == 1
