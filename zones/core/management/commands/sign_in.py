from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.utils import timezone

from zones.core.console.operations import issue_sign_in_token


class Command(BaseCommand):
    help = "Print a link that signs the operator in to the admin console. It works once, within a day."

    def handle(self, *args: Any, **options: Any) -> None:
        # Spelled out, because `reverse` would import every view while `jobcache up` waits.
        self.stdout.write(f"{settings.BASE_URL}/admin/sign-in/{issue_sign_in_token(now=timezone.now())}")
