"""The processes that make up a running instance."""

import os

from config.services.lifeline import python
from config.services.supervisor import Program

HOST = "127.0.0.1"
_MOST_WEB_WORKERS = 8  # each holds the index's columns, and a connection per thread and alias
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_CELERY = {
    "CELERY_SKIP_CHECKS": "1",  # the checks would import every view
    "PYTHONWARNINGS": "ignore:You're running the worker with superuser",  # it fears pickles; we accept only JSON
}


def command(name: str, *arguments: str) -> Program:
    return Program(f"command {name}", python("config", name, *arguments))


def web_server(port: int) -> Program:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    flags = [
        *("--interface", "wsgi", "--host", HOST, "--port", port, "--http", 1, "--no-ws"),
        *("--workers", min(cores, _MOST_WEB_WORKERS), "--blocking-threads", 3, "--respawn-failed-workers"),
        # A thread that ends takes its database connections with it.
        *("--blocking-threads-idle-timeout", 600, "--workers-kill-timeout", 2),
        *("--no-access-log", "--log-level", "error"),
    ]
    return Program("web server", python("granian", *flags, "config.wsgi:application"), _ONE_THREAD)


def background(demo: bool) -> list[Program]:
    """Each queue has a worker of its own, so that slow boards and a slow model hold up nothing else."""
    programs = [
        Program("scheduler", _celery("beat"), _CELERY | _ONE_THREAD),
        _worker("default", threads=3, niceness=5),
        _worker("embed", threads=1, niceness=19),
    ]
    return programs if demo else [*programs, _worker("capture", threads=2, niceness=5)]


def _worker(queue: str, threads: int, niceness: int) -> Program:
    flags = ["--queues", queue, "--hostname", f"{queue}@%h", "--concurrency", threads]
    flags += ["--pool", "threads" if threads > 1 else "solo"]
    flags += ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    environment = _CELERY if queue == "embed" else _CELERY | _ONE_THREAD
    return Program(f"{queue} worker", _celery("worker", *flags), environment, niceness, quiet=True)


def _celery(*arguments: object) -> list[str]:
    return python("celery", "--quiet", "--app", "config.celery", *arguments)
