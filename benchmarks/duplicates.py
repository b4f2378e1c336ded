"""How many labelled pairs of ads the merge rule joins, with the ids and addresses that gave the labels hidden.

python -m benchmarks.duplicates [--misses] [PAIRS.jsonl.gz]
"""

import argparse
import gzip
import json
from datetime import UTC, datetime
from pathlib import Path

from seam.names import name_key
from seam.skills.matcher import Matcher
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.pipeline import read
from zones.core.reading.types import RawAd
from zones.core.roles.grouping import group
from zones.core.roles.traits import Traits, traits_of

PAIRS = Path(__file__).parents[2] / "shared/gold/duplicates.jsonl.gz"
SHOWN = ("source", "company", "title", "location", "published_at", "description")


def judge(path: Path) -> list[tuple[dict, bool]]:
    """Each pair, and whether its two ads become one role."""
    matcher = Matcher(seed_lexicon())

    def traits(ad: dict) -> Traits:
        raw = RawAd(**{field: ad[field] for field in SHOWN if ad.get(field)})
        reading = read(raw, matcher=matcher, neighbours={}, seen=datetime.now(UTC))
        return traits_of(raw, reading, employer=name_key(raw.company))

    with gzip.open(path) as lines:
        pairs = [json.loads(line) for line in lines]
    return [(pair, len(group({1: traits(pair["a"]), 2: traits(pair["b"])})) == 1) for pair in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="?", type=Path, default=PAIRS)
    parser.add_argument("--misses", action="store_true", help="list the pairs on which rule and label disagree")
    arguments = parser.parse_args()
    judged = judge(arguments.pairs)
    for label in (True, False):
        merged = [merged for pair, merged in judged if pair["duplicate"] is label]
        print(f"{label} pairs merged: {sum(merged)} of {len(merged)} ({sum(merged) / len(merged):.1%})")
    for pair, merged in judged if arguments.misses else ():
        if merged != pair["duplicate"]:
            ads = " | ".join(f"{pair[side]['company']}: {pair[side]['title']}" for side in "ab")
            print("merged" if merged else "apart ", ads)


if __name__ == "__main__":
    main()
