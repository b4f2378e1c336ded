from django.apps import AppConfig


class CoreConfig(AppConfig):
    name = "zones.core"
    verbose_name = "JobCache Core"
