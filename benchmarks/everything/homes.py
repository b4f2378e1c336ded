"""A data folder whose Postgres and search index hold the same roles. It is made once, and kept."""

import shutil
import subprocess
from pathlib import Path

import numpy as np

from benchmarks.instances import ROOT, build_index, has_index, index_folder, own_instance, schema_stamp
from benchmarks.market_data import load_pool
from benchmarks.timing import note
from tests.instance import Instance
from zones.core.search.index.store import Store

# `days_watched` repeats every 360 boards, so folding by a multiple of that keeps each role's history true.
BOARDS_WITH_ADS = 2_880
# With these, a table that was emptied in the same transaction is written once, and no spent log stays on disk.
_BULK_SETTINGS = "wal_level = minimal\nmax_wal_senders = 0\nwal_recycle = off\n"


def filled_instance(data: Path, size: int, *, meaning: bool) -> Instance:
    """Its roles last as long as Core's migrations and the shared index do, and its people as all migrations do."""
    if not has_index(data, size):
        build_index(data, load_pool(data), size)
    shared = Store.open(index_folder(data, size))
    folder = data / "everything" / f"{size}-{schema_stamp('core')}-{shared.manifest.generation}"
    for outdated in set(folder.parent.glob(f"{size}-*")) - {folder}:
        shutil.rmtree(outdated)
    if not (folder / "complete").exists():
        shutil.rmtree(folder, ignore_errors=True)
        _fill(own_instance(folder, meaning=False), shared, data, size)
        (folder / "complete").write_text(schema_stamp())
    _link_postings(shared, Store.open(folder / "home/index"))
    if (folder / "complete").read_text() != schema_stamp():
        (folder / "tokens.json").unlink(missing_ok=True)
        inside(own_instance(folder, meaning=False), "rows.remake_edges")
        (folder / "complete").write_text(schema_stamp())
    return own_instance(folder, meaning=meaning)


def inside(instance: Instance, function: str, *arguments: object) -> None:
    """Call a function of this package with Django set up on the instance's databases."""
    module, name = function.split(".")
    script = f"from benchmarks.everything.{module} import {name}; {name}(*{arguments!r})"
    subprocess.run(instance.command("shell", "-v0", "-c", script), env=instance.environment, cwd=ROOT, check=True)


def _fill(instance: Instance, shared: Store, data: Path, size: int) -> None:
    note(f"Loading the rows of {size:,} roles, which later runs reuse")
    _copy_index(shared, instance.home / "index")
    instance.run("shell", "-c", "pass")
    settings = instance.home / "postgres/postgresql.auto.conf"
    settings.write_text(_BULK_SETTINGS)
    inside(instance, "rows.load", str(data), size)
    settings.write_text("")


def _link_postings(shared: Store, own: Store) -> None:
    """Those that the shared index has gained since it was copied, for segments that the copy still has."""
    segments = {span.name for span in own.manifest.segments}
    for name in shared.manifest.files.keys() - own.manifest.files.keys():
        if name.partition(".")[0] in segments:
            (own.folder / name).symlink_to(shared.folder / name)
            own.manifest.files[name] = shared.manifest.files[name]
    own.commit()


def _copy_index(shared: Store, root: Path) -> None:
    """Commands publish roles, and so append to the index. Only postings, which are never appended to, are shared."""
    own = Store(root, shared.manifest)
    own.folder.mkdir(parents=True)
    for name in own.manifest.files:
        if name.startswith("postings-"):
            (own.folder / name).symlink_to(shared.folder / name)
        else:
            shutil.copyfile(shared.folder / name, own.folder / name)
    boards = (own.array("board", np.int32) - 1) % BOARDS_WITH_ADS + 1
    del own.manifest.files["board"]
    own.append("board", boards)
    own.commit()
