from celery import shared_task

from zones.careervector.tracker import operations


@shared_task(every=300)
def follow_saved_roles() -> None:
    operations.follow_roles()
