from celery import shared_task
from django.utils import timezone

from zones.careervector.privacy import operations


@shared_task(every=3600)
def expire_workspaces() -> None:
    operations.expire(now=timezone.now())
