from django.apps import AppConfig

from web.links import join_navigation


class CareerVectorConfig(AppConfig):
    name = "zones.careervector"
    verbose_name = "CareerVector"

    def ready(self) -> None:
        join_navigation("My workspace", "/w/", position=50)
