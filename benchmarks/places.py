"""How many real location strings resolve, and what reading places costs.

python -m benchmarks.places [--misses 50]
"""

import argparse
import csv
import gzip
import json
import re
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import msgspec

from seam.messages.document import Document
from zones.core.reading.document import read_document
from zones.core.reading.places import find_place, read_places
from zones.core.reading.places.areas import AREAS
from zones.core.reading.places.spelling import key
from zones.core.reading.types import RawAd

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"
# A string is rightly placeless only if it holds nothing but these words and the names of areas such as EMEA.
PLACELESS = re.compile(
    rf"(?:(?:{'|'.join(AREAS)}|[0-9]+|locations?|multiple|remote(?:ly)?|remoto|hybrid|hibrido|on|site|onsite|in|office"
    r"|home|based|work|from|fully|anywhere|any|world|wide|worldwide|global|international|distributed|virtual|field"
    r"|flexible|headquarters?|hq|or|and|n a|tbd)\b ?)*+"
)


def coverage(misses: int) -> None:
    with (CORPUS / "locations.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    totals: Counter[str] = Counter()
    missed: Counter[str] = Counter()
    for row in rows:
        location, count = row["location"], int(row["count"])
        places = read_places(RawAd(location=location), Document(), {}).places
        if places:
            totals[
                "resolve to a town" if any(place.city for place in places) else "resolve to a region or country"
            ] += count
        elif PLACELESS.fullmatch(key(location)):
            totals["are rightly placeless"] += count
        else:
            totals["are unresolved"] += count
            missed[location] = count
    print(f"Of {len(rows):,} location strings, by frequency:")
    for outcome, count in totals.most_common():
        print(f"{count / totals.total():7.1%} {outcome}")
    for location, count in missed.most_common(misses):
        print(f"{count:7} {location}")


def speed() -> None:
    with gzip.open(CORPUS / "ads.jsonl.gz", "rt", encoding="utf-8") as file:
        rows = (json.loads(line) for line in islice(file, 0, None, 4))
        ads = [
            msgspec.convert({name: value for name, value in row.items() if value}, RawAd, strict=False) for row in rows
        ]
    documents = [read_document(ad.title, ad.description) for ad in ads]
    start = time.process_time()
    for ad, document in zip(ads, documents, strict=True):
        read_places(ad, document, {})
    print(f"read_places: {(time.process_time() - start) / len(ads) * 1000:.2f} ms of CPU an ad, over {len(ads):,} ads")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", type=int, default=0, help="list this many of the commonest unresolved strings")
    misses = parser.parse_args().misses
    start = time.process_time()
    find_place("Paris")
    print(f"Gazetteer ready in {time.process_time() - start:.2f} s of CPU")
    speed()  # first, so that no location has been read before
    coverage(misses)


if __name__ == "__main__":
    main()
