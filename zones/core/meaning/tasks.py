from celery import shared_task

from zones.core.meaning.operations import embed_unless_failing


@shared_task(every=5, queue="embed")
def embed_titles() -> None:
    embed_unless_failing()
