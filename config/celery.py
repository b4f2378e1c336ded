"""Celery only wakes workers: due work is rows in Postgres, so a lost or repeated message does no harm."""

import logging
import os
import signal
from functools import cached_property
from threading import Lock, Thread
from typing import Any

from celery import Celery, Task
from celery.signals import setup_logging, worker_ready

from config.zoning import in_zone, zone_of


def woken_key(task_name: str) -> str:
    """Set in Redis while a wake-up from the scheduler waits for a worker."""
    return f"woken:{task_name}"


class ZoneTask(Task):
    every: float | None = None  # seconds; set by `@shared_task(every=…)`

    @cached_property
    def _running(self) -> Lock:
        return Lock()

    def before_start(self, *args: Any) -> None:
        from config.connections import redis_client

        if not self.request.is_eager:
            redis_client().delete(woken_key(self.name))

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # A long run must not fill its worker's other threads with copies of itself; its next turn comes anyway.
        turn = self._running if self.every else Lock()
        if not turn.acquire(blocking=False):
            return None
        try:
            with in_zone(zone_of(self.__module__)):
                return super().__call__(*args, **kwargs)
        finally:
            turn.release()


app = Celery("jobcache", task_cls=ZoneTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_default_queue="default",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # it warns unless set; no task of ours is affected
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="config.scheduler:DeclaredScheduler",
)
app.set_default()
app.autodiscover_tasks()


@worker_ready.connect
def host_the_scheduler(**_: object) -> None:
    """`up` asks this of one worker, which spares a process that would import every task only to name them."""
    if os.environ.get("WORKER_HOSTS_SCHEDULER"):
        Thread(target=_schedule, daemon=True).start()


def _schedule() -> None:
    from celery.beat import Service

    try:
        Service(app, scheduler_cls=app.conf.beat_scheduler).start()
    except Exception:
        logging.getLogger(__name__).exception("The scheduler failed")
        os.kill(os.getpid(), signal.SIGTERM)  # so that `up` restarts it


@setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery replaces the log handlers unless this signal has a receiver."""
