"""Celery only wakes workers: due work is rows in Postgres, so a lost or repeated message does no harm."""

from datetime import UTC, datetime
from typing import Any

from celery import Celery, Task
from celery.signals import setup_logging
from django.conf import settings

from config.zoning import in_zone, zone_of


class ZoneTask(Task):
    every: float | None = None  # seconds; set by `@shared_task(every=…)`

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        with in_zone(zone_of(self.__module__)):
            return super().__call__(*args, **kwargs)


app = Celery("jobcache", task_cls=ZoneTask)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_default_queue="default",
    task_ignore_result=True,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_scheduler="config.scheduler:DeclaredScheduler",
)
app.set_default()
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**_: object) -> None:
    """Celery replaces the log handlers unless this signal has a receiver."""


def schedule() -> dict[str, dict[str, Any]]:
    """Each periodic task runs at start, then at its pace. A wake-up that waited a whole period is dropped."""
    long_ago = datetime(2000, 1, 1, tzinfo=UTC)
    return {
        name: {"task": name, "schedule": task.every, "last_run_at": long_ago, "options": {"expires": task.every}}
        for name, task in app.tasks.items()
        if getattr(task, "every", None) and not (settings.DEMO and getattr(task, "queue", None) == "capture")
    }
