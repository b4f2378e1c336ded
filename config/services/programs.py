"""conda-forge's builds of PostgreSQL, pgvector and Redis, fetched once and shared by every home of a user."""

import os
import subprocess
import sys
from pathlib import Path

import platformdirs

from config.errors import SetupError
from config.home import is_root
from config.services.lifeline import python
from config.services.locks import locked

POSTGRES_MAJOR = 18  # a data folder can be opened only by the major version that made it
_PACKAGES = [f"postgresql={POSTGRES_MAJOR}", "pgvector>=0.8", "redis-server=8"]


def program(name: str) -> Path:
    # Postgres's user must reach the programs, and root's own cache folder is private.
    default = "/var/cache/jobcache" if is_root() else platformdirs.user_cache_dir("jobcache")
    prefix = Path(os.environ.get("JOBCACHE_CACHE") or default).expanduser().resolve() / f"services-{POSTGRES_MAJOR}"
    if not (prefix / "complete").exists():
        _fetch(prefix)
    return prefix / "bin" / name


def _fetch(prefix: Path) -> None:
    umask = os.umask(0o022)
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        with locked(prefix.parent / "lock"):
            if (prefix / "complete").exists():
                return
            print("Fetching PostgreSQL and Redis (about 55 MB, once)…", file=sys.stderr)
            # The installer starts threads, which the commands that fork later must not inherit.
            result = subprocess.run(python(__name__, prefix), capture_output=True, text=True)
    except OSError as error:
        raise SetupError(f"Cannot write to {prefix}: {error.strerror}. Set JOBCACHE_CACHE to a folder.") from None
    finally:
        os.umask(umask)
    if not (prefix / "complete").exists():
        cause = result.stderr.rpartition("Error: ")[2].strip()
        raise SetupError(
            f"Cannot fetch PostgreSQL and Redis from conda-forge: {cause}\n"
            "Check the network, or set DATABASE_URL and REDIS_URL to servers of your own."
        )


async def _install(prefix: Path) -> None:
    import rattler

    records = await rattler.solve(["conda-forge"], _PACKAGES, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, prefix, cache_dir=prefix.parent / "packages", show_progress=False)
    (prefix / "complete").touch()


if __name__ == "__main__":
    import asyncio

    asyncio.run(_install(Path(sys.argv[1])))
