"""The processes that make up a running instance."""

from dataclasses import replace
from pathlib import Path

from config.services.lifeline import python
from config.services.parts import QUEUES, Options
from config.services.supervisor import Program
from seam.machine import cores

_WORKERS = {"default": (3, 5), "capture": (2, 5), "embed": (3, 19)}  # threads, and niceness
_MOST_WEB_WORKERS = 8  # each holds the index's columns, and a connection per thread and alias
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# A search's megabyte arrays are otherwise handed back to the kernel, and faulted in again by the next.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(256 * 2**20), "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20)}
_CELERY = {
    "CELERY_SKIP_CHECKS": "1",  # the checks would import every view
    "PYTHONWARNINGS": "ignore:You're running the worker with superuser",  # it fears pickles; we accept only JSON
}


def command(name: str, *arguments: str) -> Program:
    return Program(f"command {name}", python("config", name, *arguments))


def web_server(options: Options, metrics: Path) -> Program:
    flags = [
        *("--interface", "wsgi", "--host", options.listen, "--port", options.port, "--http", 1, "--no-ws"),
        *("--workers", options.web_processes or min(cores(), _MOST_WEB_WORKERS)),
        *("--blocking-threads", 3, "--respawn-failed-workers"),
        # A thread that ends takes its database connections with it.
        *("--blocking-threads-idle-timeout", 600, "--workers-kill-timeout", 2),
        *("--no-access-log", "--log-level", "error"),
    ]
    environment = _ONE_THREAD | _KEEP_MEMORY | {"PROMETHEUS_MULTIPROC_DIR": str(metrics)}
    return Program("web server", python("granian", *flags, "config.wsgi:application"), environment)


def background(options: Options, demo: bool) -> list[Program]:
    """Each queue has a worker of its own, so that slow boards and a slow model hold up nothing else."""
    programs = []
    if options.runs("web") or options.runs("worker"):  # both read this host's index
        programs.append(replace(command("follow_index"), name="index follower"))
    queues = [queue for queue in QUEUES if options.runs("worker") and queue in (options.queues or QUEUES)]
    workers = [_worker(queue, *_WORKERS[queue]) for queue in queues if not (demo and queue == "capture")]
    if options.runs("scheduler") and "default" in queues:
        environment = workers[0].environment | {"WORKER_HOSTS_SCHEDULER": "1"}
        workers[0] = replace(workers[0], environment=environment, also=("scheduler",))
    elif options.runs("scheduler"):
        programs.append(Program("scheduler", _celery("beat"), _CELERY | _ONE_THREAD))
    return programs + workers


def _worker(queue: str, threads: int, niceness: int) -> Program:
    flags = ["--queues", queue, "--hostname", f"{queue}@%h", "--concurrency", threads]
    flags += ["--pool", "threads", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    environment = _CELERY if queue == "embed" else _CELERY | _ONE_THREAD
    return Program(f"{queue} worker", _celery("worker", *flags), environment, niceness, quiet=True)


def _celery(*arguments: object) -> list[str]:
    return python("celery", "--quiet", "--app", "config.celery", *arguments)
