"""`jobcache backup` and `jobcache restore`. Unlike other commands they must not set up the databases first."""

import argparse
from pathlib import Path

from config.services.lease import exit_on_signals
from config.stores import Stores


def backup(arguments: list[str], description: str) -> None:
    from config.backups.saving import back_up

    path = _path("backup", arguments, description, "the file to write; an earlier backup there is replaced")
    manifest = back_up(Stores.from_environment(), path)
    size = f"{path.stat().st_size / 1e6:,.1f} MB"
    print(f"Wrote {path} ({size}, corpus version {manifest.corpus_version}). It holds résumés: keep it private.")


def restore(arguments: list[str], description: str) -> None:
    from config.backups.restoring import restored

    with restored(_path("restore", arguments, description, "a file that `jobcache backup` wrote")) as manifest:
        from zones.core.search.follower import publish_and_index

        print(f"Restored the backup of {manifest.created_at:%Y-%m-%d %H:%M} UTC. Building the index…", flush=True)
        publish_and_index()
    print("Done. `jobcache up` starts it.")


def _path(name: str, arguments: list[str], description: str, meaning: str) -> Path:
    parser = argparse.ArgumentParser(f"jobcache {name}", description=description)
    parser.add_argument("path", type=Path, metavar="PATH", help=meaning)
    path = parser.parse_args(arguments).path.expanduser().resolve()
    exit_on_signals()
    return path
