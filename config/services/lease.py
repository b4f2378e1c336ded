"""Sharing a home's embedded servers: the first command in starts them, and the last one out stops them."""

import fcntl
import os
import shutil
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from config.errors import SetupError
from config.home import Home
from config.services.daemon import Daemon
from config.services.lifeline import Lifeline, python
from config.services.locks import is_held, locked
from config.services.postgres import Postgres
from config.services.redis import Redis
from config.stores import Stores

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def exit_on_signals(status: int | None = None) -> None:
    """Leave through every `finally` on the first signal, and let no second one cut the clean-up short."""

    def leave(number: int, _: object) -> None:
        for stop in _STOP_SIGNALS:
            signal.signal(stop, signal.SIG_IGN)
        if number == signal.SIGINT and status is None:
            raise KeyboardInterrupt  # which a command may take as "cancel", where SIGTERM means "go on later"
        sys.exit(128 + number if status is None else status)

    for stop in _STOP_SIGNALS:
        if stop != signal.SIGHUP or signal.getsignal(stop) != signal.SIG_IGN:  # nohup means it
            signal.signal(stop, leave)


class Services:
    def __init__(self, stores: Stores, durable: bool = True) -> None:
        self.home = stores.home
        self._redis, self._postgres = Redis(stores), Postgres(stores, durable)
        self._needed: list[Daemon] = []
        if not stores.external_redis:
            self._needed.append(self._redis)
        if not stores.external_database:
            self._needed.append(self._postgres)
        self._gate = self.home.run / "services.lock"  # held to start or stop
        self._users = self.home.run / "users.lock"  # held, shared, by everyone who needs them

    @contextmanager
    def running(self) -> Iterator[Self]:
        self.home.prepare()
        with ExitStack() as leaving:
            if self._needed:
                leaving.callback(Lifeline(python("config.services.lease", self.home.path)).dismiss)
                leaving.callback(self.stop_if_unused)
                users = leaving.enter_context(self._users.open("a"))
                leaving.callback(fcntl.flock, users, fcntl.LOCK_UN)  # closing is not enough while a fork lives
                with locked(self._gate):
                    fcntl.flock(users, fcntl.LOCK_SH)
                self._ensure()
            yield self

    def revive(self) -> None:
        for daemon in self._needed:
            if not (daemon.is_running() and daemon.has_socket()):
                print(f"The embedded {daemon.name} stopped. Restarting it.", file=sys.stderr)
                self._ensure()

    def stop_if_unused(self) -> None:
        with locked(self._gate):
            if not is_held(self._users):
                self._redis.stop()
                self._postgres.stop()
                shutil.rmtree(self.home.sockets, ignore_errors=True)

    def _ensure(self) -> None:
        with locked(self._gate):
            self._make_socket_folder()
            for daemon in self._needed:
                daemon.ensure()

    def _make_socket_folder(self) -> None:
        folder = self.home.sockets
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.lstat().st_uid != os.geteuid():
            raise SetupError(f"{folder} belongs to another user. Run as that user, or remove it.")
        folder.chmod(0o711)  # Postgres's user passes through to a folder of its own


if __name__ == "__main__":  # a user of the services was killed
    Services(Stores(Home(Path(sys.argv[1])))).stop_if_unused()
