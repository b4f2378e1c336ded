from celery import shared_task
from django.utils import timezone

from zones.core.lexicon import importing, mining, publishing, rereading


@shared_task(every=3)
def reread_affected_ads() -> None:
    rereading.reread_affected_ads(now=timezone.now())


@shared_task(every=5, queue="embed")  # the queue for long, heavy work
def run_taxonomy_imports() -> None:
    publishing.follow_release(now=timezone.now())
    importing.run_due_imports()


@shared_task(every=15, queue="embed")
def mine_unknown_terms() -> None:
    mining.mine_if_due(now=timezone.now())
