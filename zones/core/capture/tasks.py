from celery import shared_task
from django.utils import timezone

from zones.core.capture import boards, datasets, origins
from zones.core.roles.tasks import publish_pending


@shared_task(every=30, queue="capture")
def capture_due_boards() -> None:
    while board := boards.claim_due_board(now=timezone.now()):
        capture = boards.capture_board(board, now=timezone.now(), wait=False)
        if capture and (capture.tally.new or capture.tally.changed or capture.closed):
            publish_pending.delay()


@shared_task(every=600)
def close_expired_ads() -> None:
    if datasets.close_expired_ads(now=timezone.now()):
        publish_pending.delay()


@shared_task(every=30)
def finish_removals() -> None:
    if origins.finish_removals():
        publish_pending.delay()
