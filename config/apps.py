from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401 (so that `task.delay()` finds our broker in every process)
        from config.wiring import wire

        wire()
