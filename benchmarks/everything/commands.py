"""Every command that `jobcache --help` lists, from its start to its end."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import msgspec

from benchmarks.everything.calls import NotTimed
from benchmarks.everything.clocks import cpu_clock
from benchmarks.everything.table import Plan, Row
from benchmarks.instances import own_instance
from benchmarks.market_data import corpus_ads
from config import cli
from tests.instance import Instance
from zones.core.capture.boards import add_board
from zones.core.capture.datasets import remove_dataset
from zones.core.capture.models import Ad, Dataset
from zones.core.lexicon.queries import current_matcher
from zones.core.reading.pipeline import versions

ALLOWED = 10_000.0  # milliseconds; it only decides a command's place in the table
ALLOWED_FOR_HELP = 1_000.0
COPIED_UP_TO = 100_000  # roles
ADS = 100
UP = "jobcache up"
_HELLO = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}


@dataclass
class Bench:
    """Each method makes what a command needs, which is not timed, and gives its arguments."""

    plan: Plan
    instance: Instance
    board: str  # a simulated one
    folder: Path

    def ads(self) -> list[object]:
        path = self.folder / "timed.jsonl"
        path.write_bytes(msgspec.json.Encoder().encode_lines(islice(corpus_ads(), ADS)))
        return [path]

    def new_ads(self) -> list[object]:
        for dataset in Dataset.objects.filter(name="timed"):
            remove_dataset(dataset)
        return [*self.ads(), "--name", "timed"]

    def dataset(self) -> list[object]:
        if not Dataset.objects.filter(name="timed").exists():
            self.instance.run("import_ads", *self.new_ads())
        return ["timed"]

    def added_board(self) -> list[object]:
        add_board(self.board)
        return [self.board]

    def current_step(self) -> list[object]:
        stored = Ad.objects.earliest("id").read_with
        for step, version in versions(current_matcher()).items():
            if f"{step}={version};" in stored:
                return [step]
        raise NotTimed("every reader has changed since the rows were loaded, so it would read all ads again.")

    def archive(self) -> list[object]:
        self._only_if_small("it copies every row")
        return [self.folder / "backup"]

    def made_archive(self) -> list[object]:
        if not (self.folder / "backup").exists():
            self.instance.run("backup", *self.archive())
        return self.archive()

    def tags(self) -> list[object]:
        self._only_if_small("it works on a folder of its own")
        (self.folder / "tags.csv").write_text("TagName,Count\n" + "".join(f"tool{n}x,{n}\n" for n in range(2_000)))
        return ["stackoverflow", self.folder / "tags.csv"]

    def demo(self) -> list[object]:
        self._only_if_small("it works on a folder of its own")
        return []

    def never(self) -> list[object]:
        raise NotTimed("it never ends.")

    def _only_if_small(self, reason: str) -> None:
        if self.plan.size > COPIED_UP_TO and not self.plan.only:
            raise NotTimed(f"{reason}, so above {COPIED_UP_TO:,} roles it runs only if --only names it.")


@dataclass(frozen=True)
class Command:
    about: str = ""
    arguments: Callable[[Bench], list[object]] = lambda _: []
    empty_folder: bool = False
    stdin: str = ""


COMMANDS = {
    "--help": Command(),
    "status": Command(),
    "sign_in": Command(),
    "run_lanes": Command(),
    "analyze": Command(f"{ADS} ads", Bench.ads),
    "import_ads": Command(f"{ADS} ads", Bench.new_ads),
    "remove_dataset": Command(f"{ADS} ads", Bench.dataset),
    "backfill": Command("nothing is out of date", Bench.current_step),
    "check_board": Command("50 ads", lambda bench: [bench.board]),
    "capture": Command("a board of 50 ads", Bench.added_board),
    "add_board": Command("", lambda _: ["https://jobs.lever.co/timed"]),
    "add_starter_boards": Command(),
    "discover": Command("a board's address", lambda bench: [bench.board]),
    "mcp": Command(
        "started and closed",
        lambda _: ["jobcache"],
        stdin=json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": _HELLO}) + "\n",
    ),
    "backup": Command("", Bench.archive),
    "restore": Command("", Bench.made_archive, empty_folder=True),
    "import_taxonomy": Command("2,000 tags, into an empty folder", Bench.tags, empty_folder=True),
    "load_demo": Command("", Bench.demo, empty_folder=True),
    "follow_index": Command("", Bench.never),
}


def time_commands(plan: Plan, instance: Instance, board: str) -> Iterator[Row]:
    listed = [*cli._WITHOUT_DJANGO, *cli._our_commands()]
    with tempfile.TemporaryDirectory(dir=instance.home.parent) as folder:
        Path(folder).chmod(0o755)  # Postgres's user must reach the empty folders
        bench = Bench(plan, instance, board, Path(folder))
        for name in dict.fromkeys([*COMMANDS, *listed]):
            command = COMMANDS.get(name)
            title = f"jobcache {name}" + (f": {command.about}" if command and command.about else "")
            if title != UP and plan.wants(title):
                yield _timed(title, name, command, bench) if command else Row(title, error="It has no recipe.")


def _timed(title: str, name: str, command: Command, bench: Bench) -> Row:
    row = Row(title, ALLOWED_FOR_HELP if name == "--help" else ALLOWED)
    for repeat in range(bench.plan.repeats if name == "--help" else max(1, bench.plan.repeats // 8)):
        try:
            arguments = command.arguments(bench)
        except NotTimed as reason:
            return Row(title, not_timed=str(reason))
        instance = (
            own_instance(bench.folder / f"{name}{repeat}", meaning=False) if command.empty_folder else bench.instance
        )
        if name == "load_demo":
            instance.environment["JOBCACHE_DEMO"] = "1"
        clock = cpu_clock(bench.instance, web=False) if bench.plan.cpu else time.perf_counter
        start = clock()
        try:
            ended = instance.run(name, *arguments, check=False, input=command.stdin)
        except subprocess.TimeoutExpired as late:
            return Row(title, error=f"It was stopped after {late.timeout:.0f} seconds.")
        if ended.returncode:
            return Row(title, error=f"It ended with {ended.returncode}: {ended.stderr[-200:]}")
        row.milliseconds.append(1_000 * (clock() - start))
    return row
