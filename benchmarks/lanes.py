"""The slow lane's speed, and whether it loses or repeats a fact under `kill -9` and a flushed Redis.

python -m benchmarks.lanes [--facts 100000] [--kills 10]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.instances import ROOT, own_instance


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--facts", type=int, default=100_000)
    parser.add_argument("--kills", type=int, default=10, help="0 measures only the speed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="jobcache-lanes-") as folder:
        instance = own_instance(Path(folder), meaning=False)
        script = f"from benchmarks.lane_runs import report; report({options.facts}, {options.kills})"
        return subprocess.call(instance.command("shell", "-v0", "-c", script), env=instance.environment, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())
