from celery import shared_task

from config.celery import app
from config.connections import redis_client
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


def test_wake_ups_do_not_pile_up_behind_a_busy_worker(databases):
    scheduler = DeclaredScheduler(app)
    entry = scheduler.schedule[hourly.name]
    for _ in range(3):
        scheduler.apply_entry(entry)
    assert redis_client().llen("capture") == 1
    hourly.before_start("id", (), {})
    scheduler.apply_entry(entry)
    assert redis_client().llen("capture") == 2


def test_a_periodic_task_does_not_run_beside_itself():
    @shared_task(every=3600)
    def reentering():
        return ["outer", reentering()]

    assert reentering() == ["outer", None]


def test_the_demo_schedules_no_capture(settings):
    settings.DEMO = True
    assert hourly.name not in DeclaredScheduler(app).schedule


def test_every_task_goes_to_a_queue_that_has_a_worker():
    app.loader.import_default_modules()
    assert {getattr(task, "queue", None) for task in app.tasks.values()} <= {None, "default", "capture", "embed"}
