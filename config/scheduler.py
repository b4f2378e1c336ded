"""The schedule is what tasks declare with `@shared_task(every=SECONDS)`. It keeps no file."""

from datetime import UTC, datetime
from typing import Any

from celery.beat import ScheduleEntry, Scheduler
from django.conf import settings

from config.celery import woken_key
from config.connections import redis_client

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)  # so that each task also runs at start
_PRESUMED_LOST = 60  # seconds until a wake-up that no worker took is sent again


class DeclaredScheduler(Scheduler):
    def setup_schedule(self) -> None:
        self.update_from_dict(
            {
                name: {"task": name, "schedule": task.every, "last_run_at": _LONG_AGO}
                for name, task in self.app.tasks.items()
                if getattr(task, "every", None) and not (settings.DEMO and getattr(task, "queue", None) == "capture")
            }
        )

    def apply_async(self, entry: ScheduleEntry, *args: Any, **kwargs: Any) -> Any:
        """One waiting wake-up a task is enough: tasks behind a slow one take turns, and nothing piles up."""
        if redis_client().set(woken_key(entry.task), 1, nx=True, ex=_PRESUMED_LOST):
            return super().apply_async(entry, *args, **kwargs)
        return None
