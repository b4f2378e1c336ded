"""A server that may outlive the command that started it."""

import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Any, ClassVar

from config.errors import SetupError
from config.services.locks import is_held, try_lock
from config.stores import Stores

_PATIENCE = 600  # seconds; recovery after a crash in mid-import replays gigabytes of log


class Daemon(ABC):
    """The server and its children inherit a lock on the pid file: it runs exactly as long as that is held."""

    name: ClassVar[str]
    stop_signal: ClassVar[signal.Signals]

    def __init__(self, stores: Stores) -> None:
        self.stores = stores
        self.pid_file = stores.home.run / f"{self.name}.pid"
        self.log = stores.home.logs / f"{self.name}.log"
        self._child: subprocess.Popen[bytes] | None = None

    @abstractmethod
    def spawn(self, **options: Any) -> subprocess.Popen[bytes]: ...

    @abstractmethod
    def answers(self) -> bool: ...

    @abstractmethod
    def has_socket(self) -> bool: ...

    def is_running(self) -> bool:
        if self._child:
            self._child.poll()
        return is_held(self.pid_file)

    def ensure(self) -> None:
        """Return once the server answers, whether it was running, starting, dying or absent."""
        started = False
        began = time.monotonic()
        while not self.answers():
            waited = time.monotonic() - began
            if not self.is_running():
                if started:
                    raise self.failure("stopped as it started")
                self._start()
                started = True
            elif not started and waited > 3 and not self.has_socket():  # a cleaner of /tmp took it
                self.stop()
            elif waited > _PATIENCE:
                raise self.failure("does not answer")
            time.sleep(0.02)

    def stop(self) -> None:
        if self.is_running():
            with suppress(ProcessLookupError, ValueError):
                os.kill(int(self.pid_file.read_text()), self.stop_signal)
        deadline = time.monotonic() + _PATIENCE
        while self.is_running():
            if time.monotonic() > deadline:
                raise self.failure("does not stop")
            time.sleep(0.02)
        if self._child:
            self._child.wait()

    def failure(self, what: str) -> SetupError:
        last_lines = "\n".join(self.log.read_text(errors="replace").splitlines()[-5:])
        return SetupError(f"The embedded {self.name} {what}. The end of {self.log}:\n{last_lines}")

    def _start(self) -> None:
        with self.pid_file.open("a") as pid_file, self.log.open("a") as log:
            if not try_lock(pid_file):
                return

            def sign() -> None:  # done by the child, so that no interruption leaves a server without a pid
                os.ftruncate(pid_file.fileno(), 0)
                os.write(pid_file.fileno(), str(os.getpid()).encode())

            self._child = self.spawn(
                preexec_fn=sign,
                pass_fds=[pid_file.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,  # Ctrl-C on one command must not take the server from the others
            )
