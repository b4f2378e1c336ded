from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone

from zones.core.demo.operations import is_loaded, load_demo


class Command(BaseCommand):
    help = "Fill the demo's data folder with a fictional market. `jobcache up --demo` runs this."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Fictional ads stay out of your own data folder. Run `jobcache up --demo`.")
        if not is_loaded():
            self.stdout.write("Making up a job market, with six months of history …")
            self.stdout.flush()
            load_demo(now=timezone.now())
