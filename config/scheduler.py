from celery.beat import Scheduler

from config.celery import schedule


class DeclaredScheduler(Scheduler):
    """Takes the schedule from the tasks themselves, and keeps no file."""

    def setup_schedule(self) -> None:
        self.update_from_dict(schedule())
