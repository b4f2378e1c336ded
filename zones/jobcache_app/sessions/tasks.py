from celery import shared_task
from django.utils import timezone

from seam.edge import retention
from zones.jobcache_app.sessions.models import ABANDONED_AFTER, EDGE


@shared_task(every=3600)
def expire_sessions() -> None:
    retention.expire(EDGE, abandoned_after=ABANDONED_AFTER, now=timezone.now())
