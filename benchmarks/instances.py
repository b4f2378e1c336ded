"""A running JobCache of any number of roles. They are in its search index alone, and so have no role pages."""

import re
import shutil
import subprocess
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import httpx
import platformdirs
import psutil

from benchmarks.market_data import Pool, chunks, closed_chunks, life_of
from benchmarks.timing import note
from config.home import is_root
from tests.instance import Instance, wait_until
from zones.core.packing import pack
from zones.core.search.index.schema import CHOICES, LIFE, NUMBERS
from zones.core.search.index.store import Damaged, Store
from zones.core.search.index.writer import Entry, Writer

ROOT = Path(__file__).parents[1]
CHECKPOINT = 50_000


def default_data() -> Path:
    """OpenSearch's user must reach the folder, and root's own cache folder is private."""
    return Path("/var/cache/jobcache" if is_root() else platformdirs.user_cache_dir("jobcache")) / "benchmarks"


def index_folder(data: Path, size: int) -> Path:
    return data / str(size) / "index"


def has_index(data: Path, size: int) -> bool:
    store = _usable(index_folder(data, size))
    return store is not None and store.manifest.rows == _with_closed(size)


def _with_closed(size: int) -> int:
    return size + size // 3


def build_index(data: Path, pool: Pool, size: int) -> None:
    """`size` open roles, then a third as many closed ones. Goes on from its last checkpoint.

    It holds version 0, which the follower of an empty log leaves alone.
    """
    if has_index(data, size):
        return
    root, total = index_folder(data, size), _with_closed(size)
    store = _usable(root)
    if not store:
        shutil.rmtree(root, ignore_errors=True)
    writer = Writer(store) if store else Writer.create(root)
    manifest = writer.store.manifest
    closed = closed_chunks(pool, total - size, start=max(manifest.rows - size, 0))
    for roles in chain(chunks(pool, size, start=manifest.rows), closed):
        writer.add([Entry(pack(role.card), role.text, life_of(role.card, pool.today)) for role in roles])
        if manifest.rows % CHECKPOINT == 0 or manifest.rows in (size, total):
            writer.commit(0, None)
            note(f"JobCache holds {manifest.rows:,} of {total:,} roles")


def _usable(root: Path) -> Store | None:
    try:
        store = Store.open(root)
        store.verify(thoroughly=False)
    except Damaged:
        return None
    return store if {*NUMBERS, *LIFE, *(f"{name}.first" for name in CHOICES)} <= store.manifest.files.keys() else None


def schema_stamp(zone: str = "*") -> str:
    """Comments are left out, since one says when the file was made."""
    migrations = b"".join(path.read_bytes() for path in sorted(ROOT.glob(f"zones/{zone}/migrations/0*.py")))
    return format(zlib.crc32(re.sub(rb"(?m)^#.*", b"", migrations)), "08x")


def prepared_instance(data: Path, pool: Pool, size: int, *, meaning: bool = True) -> Instance:
    """Its databases last as long as the migrations do, and its index as long as the index's format."""
    build_index(data, pool, size)
    folder = data / str(size) / f"instance-{schema_stamp()}"
    for outdated in set(folder.parent.glob("instance-*")) - {folder}:
        shutil.rmtree(outdated)
    instance = own_instance(folder, meaning=meaning)
    if not (instance.home / "index").is_symlink():
        (instance.home / "index").symlink_to(index_folder(data, size))
    if meaning:
        script = f"from benchmarks.title_vectors import *; embed_titles(Path({str(data)!r}))"
        subprocess.run(instance.command("shell", "-v0", "-c", script), env=instance.environment, cwd=ROOT, check=True)
    return instance


def own_instance(folder: Path, *, meaning: bool) -> Instance:
    """On embedded servers, whatever the shell says."""
    instance = Instance(folder)
    instance.home.mkdir(parents=True, exist_ok=True)
    for name in ("DATABASE_URL", "REDIS_URL", "JOBCACHE_DEMO", "JOBCACHE_BASE_URL", "JOBCACHE_MODEL"):
        instance.environment.pop(name, None)
    if not meaning:
        instance.environment["JOBCACHE_MODEL"] = "off"
    return instance


@contextmanager
def instance_of(data: Path, pool: Pool, size: int, *, meaning: bool = True) -> Iterator[Instance]:
    """`jobcache up` on `size` roles, once it has settled."""
    instance = prepared_instance(data, pool, size, meaning=meaning)

    def search(q: str) -> dict:
        return httpx.get(f"{instance.url}/api/v1/roles", params={"q": q}, timeout=300, trust_env=False).json()

    try:
        instance.up()
        if (total := search("").get("total")) != size:
            raise RuntimeError(f"JobCache serves {total} roles, not {size:,}. See {instance.log}")
        if meaning:  # each web process loads the model when it is first asked
            wait_until(lambda: all(search("nurse")["meaning"] == "ready" for _ in range(20)), seconds=600)
        wait_until(lambda: _is_idle(instance.descendants()), seconds=600)
        yield instance
    finally:
        instance.stop()


def _is_idle(processes: list[psutil.Process]) -> bool:
    def used() -> float:
        return sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running())

    before = used()
    time.sleep(2)
    return used() - before < 0.1
