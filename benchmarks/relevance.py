"""Title relevance through the API: nDCG@20 on Avature's job title similarity set.

python -m benchmarks.relevance
"""

import csv
import json
import math
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

import httpx

from tests.instance import Instance, wait_until

GOLD = Path(__file__).parents[2] / "shared/gold/titles"
DEPTH = 20


def table(name: str) -> list[list[str]]:
    return list(csv.reader((GOLD / name).read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def gain(hits: list[bool]) -> float:
    return sum(hit / math.log2(rank + 2) for rank, hit in enumerate(hits[:DEPTH]))


def ndcg(client: httpx.Client, **parameters: str) -> float:
    relevant = defaultdict(set)
    for query, _, title, _ in table("relevant.tsv"):
        relevant[query].add(title)
    scores = []
    for query, text in table("queries.tsv"):
        roles = client.get("/api/v1/roles", params={"q": text, "limit": DEPTH, **parameters}).json()["roles"]
        hits = [role["ads"][0]["source_id"] in relevant[query] for role in roles]
        scores.append(gain(hits) / gain([True] * len(relevant[query])))
    return mean(scores)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        instance, ads = Instance(Path(folder)), Path(folder) / "titles.jsonl"
        ads.write_text("\n".join(json.dumps({"source_id": key, "title": title}) for key, title in table("titles.tsv")))
        instance.run("import_ads", ads)
        instance.run("backfill", "embeddings")
        instance.up()
        try:
            with httpx.Client(base_url=instance.url) as client:
                wait_until(lambda: client.get("/api/v1/roles?q=nurse").json()["meaning"] == "ready")
                print(f"nDCG@{DEPTH}: {ndcg(client):.3f} hybrid, {ndcg(client, exact='1'):.3f} by words alone")
        finally:
            instance.stop()


if __name__ == "__main__":
    main()
