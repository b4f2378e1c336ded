"""How a process uses the machine."""

import gc
import os


def cores() -> int:
    """Those that this process may use, which in a container are fewer than the host's."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Bulk work makes many objects and few cycles. At Python's default, looking for those takes a tenth of its time."""
    gc.set_threshold(50_000)
