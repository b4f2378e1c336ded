from django.apps import AppConfig
from django.conf import settings

from web.links import join_navigation


class CareerVectorConfig(AppConfig):
    name = "zones.careervector"
    verbose_name = "CareerVector"

    def ready(self) -> None:
        join_navigation("My workspace", "/w/", position=50)
        if settings.IDENTITY:
            join_navigation("Account", "/w/account", position=95)
