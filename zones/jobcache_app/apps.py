from django.apps import AppConfig


class JobCacheAppConfig(AppConfig):
    name = "zones.jobcache_app"
    verbose_name = "JobCache"
