from celery import shared_task

from zones.core.backfill import operations


@shared_task(every=5, queue="embed")  # the queue for long, heavy work that nobody is waiting for
def run_backfills() -> None:
    operations.run_backfills()
