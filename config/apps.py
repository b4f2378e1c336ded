from django.apps import AppConfig
from django.core import checks

from config.safety import faults
from config.stores import Stores


@checks.register(checks.Tags.security, deploy=True)
def check_hosting(**_: object) -> list[checks.Error]:
    found = faults(Stores.from_environment())
    return [checks.Error(fault.problem, hint=fault.cure, id=f"config.{fault.id}") for fault in found]


class ProjectConfig(AppConfig):
    name = "config"
    whole = True  # handlers, tasks and the console import nearly everything, which a small command is spared

    def ready(self) -> None:
        if not self.whole:
            return
        from django.contrib import admin

        import config.celery  # noqa: F401 (so that `task.delay()` finds our broker in every process)
        from config.wiring import wire

        wire()
        admin.autodiscover()
