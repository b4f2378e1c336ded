"""Clocks that other programs do not move, for a busy machine. They miss any wait for the disk or for a lock."""

import os
from collections.abc import Callable
from contextlib import suppress

import psutil

from tests.instance import Instance

Clock = Callable[[], float]  # seconds


def cpu_clock(instance: Instance, *, web: bool) -> Clock:
    """CPU time of the instance's Postgres, and of its web processes or else of the commands that have ended."""
    postgres = psutil.Process(int((instance.home / "postgres/postmaster.pid").read_text().split()[0]))
    servers = [postgres, *(instance.descendants("granian") if web else [])]
    processes = {process for server in servers for process in (server, *server.children(recursive=True))}

    def read() -> float:
        used = 0.0 if web else sum(os.times()[2:4])
        for process in processes:
            with suppress(psutil.NoSuchProcess):  # its time has then gone to its parent's children
                used += sum(process.cpu_times()[:4])
        return used

    return read
