from importlib.util import find_spec

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401 (so that `task.delay()` finds our broker in every process)

        if find_spec("config.wiring"):
            from config.wiring import wire

            wire()
