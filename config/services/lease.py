"""Sharing a home's embedded servers: the first command in starts them, and the last one out stops them."""

import fcntl
import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from config.errors import SetupError
from config.services.daemon import Daemon
from config.services.locks import is_held, locked
from config.services.postgres import Postgres
from config.services.redis import Redis
from config.stores import Stores

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Services:
    def __init__(self, stores: Stores, durable: bool = True) -> None:
        self.home = stores.home
        self.daemons: list[Daemon] = []
        if not stores.external_redis:
            self.daemons.append(Redis(stores))
        if not stores.external_database:
            self.daemons.append(Postgres(stores, durable))
        self._gate = self.home.run / "services.lock"  # held to start or stop
        self._users = self.home.run / "users.lock"  # held, shared, by everyone who needs them

    @contextmanager
    def running(self) -> Iterator["Services"]:
        self.home.prepare()
        try:
            with self._users.open("a") as users:
                with locked(self._gate):
                    fcntl.flock(users, fcntl.LOCK_SH)
                try:
                    self.ensure()
                    yield self
                finally:
                    fcntl.flock(users, fcntl.LOCK_UN)  # closing is not enough while a forked child lives
        finally:
            self._stop_if_unused()

    def ensure(self) -> None:
        if self.daemons:
            with locked(self._gate):
                self._make_socket_folder()
                for daemon in self.daemons:
                    daemon.ensure()

    def _make_socket_folder(self) -> None:
        folder = self.home.sockets
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.lstat().st_uid != os.geteuid():
            raise SetupError(f"{folder} belongs to another user. Run as that user, or remove it.")
        folder.chmod(0o711)  # Postgres's user passes through to a folder of its own

    def _stop_if_unused(self) -> None:
        # A second Ctrl-C must not leave a server behind.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            with locked(self._gate):
                if not is_held(self._users):
                    for daemon in self.daemons:
                        daemon.stop()
                    shutil.rmtree(self.home.sockets, ignore_errors=True)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
