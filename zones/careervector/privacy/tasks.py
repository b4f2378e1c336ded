from celery import shared_task
from django.utils import timezone

from seam.edge import retention
from zones.careervector.privacy.types import ABANDONED_AFTER
from zones.careervector.workspaces.models import EDGE


@shared_task(every=3600)
def expire_workspaces() -> None:
    retention.expire(EDGE, abandoned_after=ABANDONED_AFTER, now=timezone.now())
