from celery import shared_task
from django.utils import timezone

from zones.core.capture import boards, datasets, fleet, origins, registry
from zones.core.roles.tasks import publish_pending


@shared_task(every=3, queue="capture")
def capture_due_boards() -> None:
    fleet.capture_due()


@shared_task(every=60)
def tidy_runs() -> None:
    registry.end_abandoned_runs(now=timezone.now())
    boards.close_opted_out(now=timezone.now())  # a merge of companies, or a run under way, may have brought more


@shared_task(every=3600)
def forget_old_runs() -> None:
    registry.forget_old_runs()


@shared_task(every=600)
def close_expired_ads() -> None:
    if datasets.close_expired_ads(now=timezone.now()):
        publish_pending.delay()


@shared_task(every=30)
def finish_removals() -> None:
    if origins.finish_removals():
        publish_pending.delay()
