"""OpenSearch, the peer: conda-forge's build, installed on first use and run on loopback."""

import asyncio
import os
import pwd
import shutil
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
import psutil
import rattler

from benchmarks.timing import Call, connect, note, send
from config.home import is_root
from config.services.lifeline import Lifeline
from config.services.programs import program
from tests.instance import free_port, wait_until

VERSION = "3.5"
CORES = os.cpu_count() or 1
HEAP_MB = min(6_144, (psutil.virtual_memory().total >> 20) // 3)

WORDS = {"type": "text", "analyzer": "words"}
SETTINGS = {
    "number_of_shards": CORES,  # so that one request can use every core
    "number_of_replicas": 0,
    "refresh_interval": -1,
    "translog.durability": "async",
    "translog.flush_threshold_size": "2gb",
    "requests.cache.enable": False,
    # Of its stemmers, kstem is nearest to ours: it keeps "accountant" apart from "account".
    "analysis.analyzer.words": {"tokenizer": "standard", "filter": ["lowercase", "asciifolding", "kstem"]},
}


class Peer:
    def __init__(self, port: int) -> None:
        self.port = port

    def ask(self, method: str, path: str, body: object = None) -> Any:
        encoded = body if isinstance(body, bytes | None) else msgspec.json.encode(body)
        with connect(self.port) as connection:
            return msgspec.json.decode(send(connection, Call(path, encoded), method))

    def create(self, index: str, mappings: dict[str, Any]) -> None:
        self.ask("DELETE", f"/{index}?ignore_unavailable=true")
        self.ask("PUT", f"/{index}", {"settings": SETTINGS, "mappings": {"dynamic": False, **mappings}})

    def add(self, index: str, batches: Iterable[list[tuple[str | None, object]]]) -> None:
        """Index documents, each with its id or none, and keep every core fed."""
        with ThreadPoolExecutor(CORES) as pool:
            sent: deque[Future[None]] = deque()
            for batch in batches:
                lines = [line for key, document in batch for line in ({"index": {"_id": key} if key else {}}, document)]
                sent.append(pool.submit(self._bulk, index, msgspec.json.Encoder().encode_lines(lines)))
                if len(sent) > CORES:
                    sent.popleft().result()
            for request in sent:
                request.result()

    def count(self, index: str) -> int:
        self.ask("POST", f"/{index}/_refresh")
        return int(self.ask("GET", f"/{index}/_count")["count"])

    def _bulk(self, index: str, lines: bytes) -> None:
        answer = self.ask("POST", f"/{index}/_bulk?filter_path=errors,items.*.error", lines)
        if answer["errors"]:
            raise RuntimeError(f"OpenSearch refused a document: {answer['items'][0]}")


@contextmanager
def running_peer(folder: Path) -> Iterator[Peer]:
    """OpenSearch with its data in `folder`."""
    prefix, peer = _installed(), Peer(free_port())
    home = prefix / "libexec/opensearch"
    _configure(folder, home, peer.port)
    environment = {
        "PATH": os.environ["PATH"],
        "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
        "OPENSEARCH_PATH_CONF": str(folder / "config"),
        "OPENSEARCH_TMPDIR": str(folder / "tmp"),
    }
    log = folder / "output.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [home / "bin/opensearch"], env=environment, cwd=folder, stdout=output, stderr=output, **_user(folder)
        )
    lifeline = Lifeline(["kill", str(process.pid)])

    def is_ready() -> bool:
        if process.poll() is not None:
            raise RuntimeError(f"OpenSearch stopped. See {log}")
        try:
            return peer.ask("GET", "/_cluster/health?wait_for_status=green")["status"] == "green"
        except OSError, RuntimeError:
            return False

    try:
        wait_until(is_ready, seconds=3_600)
        yield peer
    finally:
        lifeline.dismiss()
        process.terminate()
        process.wait()


def _installed() -> Path:
    prefix = program("postgres").parents[2] / f"opensearch-{VERSION}"

    async def install() -> None:
        wanted = [f"opensearch={VERSION}"]
        records = await rattler.solve(["conda-forge"], wanted, virtual_packages=rattler.VirtualPackage.detect())
        await rattler.install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=False)

    if not (prefix / "complete").exists():
        note("Fetching OpenSearch (about 350 MB, once)")
        asyncio.run(install())
        (prefix / "libexec/opensearch/plugins").mkdir(exist_ok=True)  # it needs the folder, and may not make it
        (prefix / "complete").touch()
    return prefix


def _configure(folder: Path, home: Path, port: int) -> None:
    (folder / "tmp").mkdir(parents=True, exist_ok=True)
    shutil.copytree(home / "config", folder / "config", dirs_exist_ok=True)
    settings = {
        "discovery.type": "single-node",
        "network.host": "127.0.0.1",
        "http.port": port,
        "transport.port": free_port(),
        "path.data": str(folder / "data"),
        "path.logs": str(folder / "logs"),
        "cluster.routing.allocation.disk.threshold_enabled": False,
        "indices.memory.index_buffer_size": "25%",
    }
    (folder / "config/opensearch.yml").write_bytes(msgspec.json.encode(settings))  # JSON is YAML
    # Its own options, but for the heap and for the logs that it would write where it is installed.
    shipped = (home / "config/jvm.options").read_text().splitlines()
    options = [line for line in shipped if not line.startswith(("-Xms", "-Xmx")) and "logs/" not in line]
    (folder / "config/jvm.options").write_text("\n".join([*options, f"-Xms{HEAP_MB}m", f"-Xmx{HEAP_MB}m"]))


def _user(folder: Path) -> dict[str, Any]:
    """OpenSearch refuses to run as root."""
    if not is_root():
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in (folder, *folder.rglob("*")):
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
