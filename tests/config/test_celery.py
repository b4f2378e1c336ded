from celery import shared_task

from config.celery import app
from config.scheduler import DeclaredScheduler


@shared_task(every=3600, queue="capture")
def hourly():
    pass


@shared_task
def on_demand():
    pass


def test_a_task_that_declares_its_pace_runs_at_start_and_then_at_that_pace():
    schedule = DeclaredScheduler(app).schedule
    assert on_demand.name not in schedule
    assert schedule[hourly.name].is_due() == (True, 3600)
    assert not next(schedule[hourly.name]).is_due().is_due


def test_the_demo_schedules_no_capture(settings):
    settings.DEMO = True
    assert hourly.name not in DeclaredScheduler(app).schedule


def test_every_task_goes_to_a_queue_that_has_a_worker():
    assert {getattr(task, "queue", None) for task in app.tasks.values()} <= {None, "default", "capture", "embed"}
