from celery import shared_task
from django.utils import timezone

from zones.core.roles.publisher import publish


@shared_task(every=3)
def publish_pending() -> None:
    publish(now=timezone.now())
