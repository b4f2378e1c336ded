"""The matcher's speed against flashtext with the same dictionary, and what loading a lexicon costs.

python -m benchmarks.skills [--ads 3000] [--published]
"""

import argparse
import gzip
import json
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import msgspec
from flashtext import KeywordProcessor

from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.document import read_document
from zones.core.reading.skills import read_skills

ADS = Path(__file__).parents[2] / "shared/corpus/ads.jsonl.gz"
ROUNDS = 5
# Run in a new process, so that it counts imports and nothing is warm.
LOAD = """
import sys, time, psutil
started = time.process_time()
import msgspec
from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher
matcher = Matcher(msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Lexicon))
matcher.find("Python"), matcher.lookup("Python")
print(f"load: {time.process_time() - started:.2f} s, {psutil.Process().memory_info().rss / 1e6:.0f} MB for the process")
"""


def published_lexicon() -> Lexicon:
    """The lexicon of this JOBCACHE_HOME, with whatever was imported into it."""
    code = "from zones.core.lexicon.queries import current_matcher as m; import msgspec;"
    code += "print(msgspec.json.encode(m().lexicon).decode())"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "-c", code]
    return msgspec.json.decode(subprocess.check_output(command).splitlines()[-1], type=Lexicon)


def fastest(runs: dict[str, Callable[[], object]]) -> dict[str, float]:
    """Each run's least CPU seconds. They take turns, so a busy machine slows them alike."""
    best = dict.fromkeys(runs, float("inf"))
    for _ in range(ROUNDS):
        for name, run in runs.items():
            started = time.process_time()
            run()
            best[name] = min(best[name], time.process_time() - started)
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ads", type=int, default=3000)
    parser.add_argument("--published", action="store_true", help="use this JOBCACHE_HOME's lexicon, not the seed")
    args = parser.parse_args()
    lexicon = published_lexicon() if args.published else seed_lexicon()
    print(f"{len(lexicon.skills)} skills, {len(lexicon.aliases)} aliases", flush=True)
    subprocess.run([sys.executable, "-c", LOAD], input=msgspec.msgpack.encode(lexicon), check=True)

    with gzip.open(ADS) as lines:
        ads = [json.loads(line) for line in islice(lines, 0, args.ads * 5, 5)]
    documents = [(read_document(ad["title"], ad.get("description") or ""), ad.get("company")) for ad in ads]
    texts = [document.text for document, _ in documents]
    matcher, peer = Matcher(lexicon), KeywordProcessor()
    for alias in lexicon.aliases:
        peer.add_keyword(alias.text, alias.skill)
    seconds = fastest(
        {
            "matcher": lambda: [matcher.find(text) for text in texts],
            "flashtext": lambda: [peer.extract_keywords(text, span_info=True) for text in texts],
            "read_skills": lambda: [read_skills(document, company, matcher) for document, company in documents],
        }
    )
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    print(f"{len(texts)} ads, {megabytes:.1f} MB of text")
    for name, spent in seconds.items():
        print(f"{name}: {megabytes / spent:.1f} MB/s, {spent / len(texts) * 1000:.2f} ms an ad")
    print(f"the matcher reads {seconds['flashtext'] / seconds['matcher']:.1f} times as fast as flashtext")


if __name__ == "__main__":
    main()
