"""The embedded PostgreSQL: on a private socket, with passwords, and never as root."""

import os
import pwd
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

import psutil
from psycopg import pq
from psycopg.conninfo import make_conninfo

from config.errors import SetupError
from config.home import is_root
from config.services.daemon import Daemon
from config.services.programs import POSTGRES_MAJOR, program
from config.stores import Stores

_OWN_FOLDER = Path("/proc/self/cwd")
_SOCKET = ".s.PGSQL.5432"


def _tuning() -> dict[str, str]:
    megabytes = psutil.virtual_memory().total >> 20
    return {
        "shared_buffers": f"{min(max(megabytes // 16, 128), 512)}MB",
        "effective_cache_size": f"{megabytes // 2}MB",
        "work_mem": "32MB",
        "maintenance_work_mem": "256MB",
        "max_connections": "200",
        "max_wal_size": "4GB",
        "checkpoint_timeout": "15min",
        "wal_compression": "lz4",
        "default_toast_compression": "lz4",
        "random_page_cost": "1.1",
        "jit": "off",
        "timezone": "UTC",
        # Containers give /dev/shm 64 MB, which a parallel join or index build outgrows.
        "max_parallel_workers_per_gather": "0",
        "max_parallel_maintenance_workers": "0",
        # A failed statement holds what someone searched for.
        "log_min_error_statement": "panic",
        "log_error_verbosity": "terse",
        "log_checkpoints": "off",
    }


class Postgres(Daemon):
    name = "postgres"
    stop_signal = signal.SIGINT  # its "fast" shutdown

    def __init__(self, stores: Stores, durable: bool = True) -> None:
        super().__init__(stores)
        self.durable = durable

    def answers(self) -> bool:
        return pq.PGconn.ping(make_conninfo(**self.stores.admin, connect_timeout=5).encode()) == pq.Ping.OK

    def has_socket(self) -> bool:
        return (self.stores.postgres_sockets / _SOCKET).exists()

    def spawn(self, **options: Any) -> subprocess.Popen[bytes]:
        data, sockets = self.stores.postgres_data, self.stores.postgres_sockets
        if not data.exists():
            self._create(data, options)
        if (major := (data / "PG_VERSION").read_text().strip()) != str(POSTGRES_MAJOR):
            raise SetupError(f"{data} was made by PostgreSQL {major}, and this version runs {POSTGRES_MAJOR}.")
        self._make_own(sockets)
        # We hold the lock, so no server runs, even if the pid in these files has gone to another process.
        (data / "postmaster.pid").unlink(missing_ok=True)
        (sockets / f"{_SOCKET}.lock").unlink(missing_ok=True)
        settings = {**_tuning(), "listen_addresses": "", "unix_socket_directories": str(sockets)}
        if not self.durable:
            settings |= {"fsync": "off", "full_page_writes": "off", "shared_buffers": "64MB"}
        return self._launch("postgres", data, [f"--{name}={value}" for name, value in settings.items()], **options)

    def _create(self, data: Path, options: dict[str, Any]) -> None:
        draft = data.with_name("postgres.new")  # so that an interrupted first start leaves no half-made cluster
        shutil.rmtree(draft, ignore_errors=True)
        self._make_own(draft)
        self._make_own(self.stores.postgres_sockets)
        password = self.stores.postgres_sockets / "password"
        password.write_text(self.stores.admin["password"])
        password.chmod(0o644)  # its folder is private
        flags = ["--username=postgres", "--auth=scram-sha-256", f"--pwfile={password}", "--encoding=UTF8"]
        flags += ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
        with self._launch("initdb", draft, flags if self.durable else [*flags, "--no-sync"], **options) as initdb:
            failed = initdb.wait()
        password.unlink()
        if failed:
            raise self.failure("could not create its data folder")
        draft.rename(data)

    def _launch(self, name: str, data: Path, flags: list[str], **options: Any) -> subprocess.Popen[bytes]:
        path = data
        if account := self._account():
            options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
            # We enter the folder before giving up root, and by this name no private folder above it is in the way.
            path = _OWN_FOLDER if _OWN_FOLDER.exists() else data
            _require_passage(account, program(name).parent, "JOBCACHE_CACHE")
            if path == data:
                _require_passage(account, data.parent, "JOBCACHE_HOME")
        environment = {"PATH": os.defpath, "LC_ALL": "C"}
        return subprocess.Popen([program(name), "-D", path, *flags], cwd=data, env=environment, **options)

    def _make_own(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        if account := self._account():
            os.chown(folder, account.pw_uid, account.pw_gid)

    def _account(self) -> pwd.struct_passwd | None:
        """Whom to run as when we are root, which Postgres refuses to be."""
        if not is_root():
            return None
        data = self.stores.postgres_data
        if data.exists() and data.stat().st_uid:
            return pwd.getpwuid(data.stat().st_uid)
        try:
            return pwd.getpwnam("postgres")
        except KeyError:
            return pwd.getpwnam("nobody")


def _require_passage(account: pwd.struct_passwd, folder: Path, setting: str) -> None:
    for step in (folder, *folder.parents):
        status = step.stat()
        if not status.st_mode & 0o001 and status.st_uid != account.pw_uid:
            raise SetupError(
                f"PostgreSQL cannot run as root, and its user '{account.pw_name}' may not enter {step}. "
                f"Set {setting} to a folder outside it, or run as an ordinary user."
            )
