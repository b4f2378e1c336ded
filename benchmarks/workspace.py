"""What a workspace adds to a search, over HTTP: python -m benchmarks.workspace ADS.jsonl"""

import sys
import tempfile
import time
from pathlib import Path

import httpx
import numpy as np

from benchmarks.instances import own_instance
from benchmarks.timing import print_table

RESUME = "Data analyst\n\nSkills: Python, SQL, Excel, Tableau, AWS, Docker, Git, statistics, project management"
WORDS = ("engineer", "data", "manager", "sales", "python", "senior", "customer", "design", "team", "")
PAGES = 30  # every request differs, so each stores a new list


def measure(client: httpx.Client) -> list[tuple[str, float, float]]:
    """The two take turns, so that a busy machine slows both alike."""
    client.headers["Authorization"] = f"Bearer {client.post('workspaces').json()['token']}"
    client.post("workspace/resumes", files={"file": ("resume.txt", RESUME)}).raise_for_status()
    for role in client.get("roles").json()["roles"]:
        client.post("workspace/mutes", json={"kind": "role", "value": role["id"]}).raise_for_status()
    times = []
    for search in ({"q": q, "offset": offset} for offset in range(PAGES) for q in WORDS):
        start = time.perf_counter()
        client.get("roles", params=search).raise_for_status()
        middle = time.perf_counter()
        client.post("workspace/searches", json=search).raise_for_status()
        times.append((middle - start, time.perf_counter() - middle))
    stateless, own = 1_000 * np.array(times[2 * len(WORDS) :]).T
    rows = {"stateless": stateless, "in a workspace": own, "added": own - stateless}
    return [(name, float(np.median(ms)), float(np.percentile(ms, 95))) for name, ms in rows.items()]


def main(ads: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        instance = own_instance(Path(folder), meaning=False)
        instance.run("import_ads", ads)
        try:
            with httpx.Client(base_url=f"{instance.up().url}/api/v1/", timeout=60, trust_env=False) as client:
                print_table("A search of 20 roles, in milliseconds", ["", "median", "p95"], measure(client))
        finally:
            instance.stop()


if __name__ == "__main__":
    main(sys.argv[1])
