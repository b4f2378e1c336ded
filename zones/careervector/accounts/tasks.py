from celery import shared_task
from django.utils import timezone

from zones.careervector.accounts import operations


@shared_task(every=3600)
def expire_sign_ins() -> None:
    operations.expire(now=timezone.now())
