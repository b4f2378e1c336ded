"""Keeps processes running, and takes them down together."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from config.services.lifeline import Lifeline

_GRACE = 5  # seconds to finish on SIGTERM; unfinished work stays due in Postgres
_LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Program:
    name: str
    command: list[str]
    environment: dict[str, str] = field(default_factory=dict)
    niceness: int = 0
    quiet: bool = False  # drop standard output; logs go to standard error
    also: tuple[str, ...] = ()  # what else runs inside it


class Child:
    """One run of a program, in a process group that dies with the supervisor."""

    def __init__(self, program: Program, stdout: int | None = None) -> None:
        self.program = program
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            ["nice", "-n", str(program.niceness), *program.command],
            env=os.environ | program.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL if program.quiet else stdout,
            text=True,
            start_new_session=True,
        )
        self._lifeline = Lifeline(["kill", "-s", "KILL", "--", f"-{self.process.pid}"])

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._lifeline.dismiss()


class Supervisor:
    def __init__(self) -> None:
        self._children: list[Child] = []
        self._pauses: dict[str, float] = {}
        self._waiting: list[tuple[float, Program]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + _GRACE
        for child in self._children:
            with suppress(subprocess.TimeoutExpired):
                child.process.wait(max(0, deadline - time.monotonic()))
            child.kill()

    def start(self, program: Program, stdout: int | None = None) -> Child:
        self._children.append(Child(program, stdout))
        return self._children[-1]

    def finish(self, child: Child) -> str | None:
        """Wait for a program that is meant to end. Gives its output, or None if it failed."""
        output, _ = child.process.communicate()
        self._forget(child)
        return None if child.process.returncode else output or ""

    def revive(self) -> None:
        """Restart what has died: at once, then after ever longer pauses if it keeps dying young."""
        now = time.monotonic()
        for child in [child for child in self._children if child.process.poll() is not None]:
            self._forget(child)
            name = child.program.name
            pause = self._pauses.get(name, 0) if now - child.started_at < _LONGEST_PAUSE else 0
            self._pauses[name] = min(pause * 2 + 1, _LONGEST_PAUSE)
            self._waiting.append((now + pause, child.program))
            print(f"The {name} stopped (status {child.process.returncode}). Restarting it.", file=sys.stderr)
        due = [program for at, program in self._waiting if at <= now]
        self._waiting = [(at, program) for at, program in self._waiting if at > now]
        for program in due:
            self.start(program)

    def programs(self) -> dict[str, bool]:
        """Whether each is running, or waits to be restarted."""
        states = [(child.program, True) for child in self._children] + [(each, False) for _, each in self._waiting]
        return {name: runs for program, runs in states for name in (program.name, *program.also)}

    def _forget(self, child: Child) -> None:
        child.kill()  # its own children may have outlived it
        self._children.remove(child)
