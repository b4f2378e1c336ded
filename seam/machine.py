"""How a process uses the machine."""

import gc
import os
import resource
from contextlib import suppress


def cores() -> int:
    """Those that this process may use, which in a container are fewer than the host's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Bulk work makes many objects and few cycles. At Python's default, looking for those takes a tenth of its time."""
    gc.set_threshold(50_000)


def confine(*, memory: int, seconds: int) -> None:
    """For a process that parses a stranger's file. Past these bytes or this CPU time it fails, and dumps no core."""
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory), (resource.RLIMIT_CPU, seconds)):
        with suppress(ValueError):  # a lower limit stands already
            resource.setrlimit(kind, (most, most))
