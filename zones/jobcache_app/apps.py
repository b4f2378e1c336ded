from django.apps import AppConfig

from web.links import join_navigation


class JobCacheAppConfig(AppConfig):
    name = "zones.jobcache_app"
    verbose_name = "JobCache"

    def ready(self) -> None:
        join_navigation("Search", "/", position=10, pages=r"/$|/ask$|/roles/[^/]+$")
        join_navigation("Market", "/market", position=15, pages=r"/market|/companies/|/roles/[^/]+/benchmark")
        join_navigation("Saved views", "/views/", position=60, pages=r"/views/|/frozen/")
        join_navigation("API", "/api/v1/docs", position=90)
