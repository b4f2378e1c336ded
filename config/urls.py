from importlib.util import find_spec

from django.contrib import admin
from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
]
if find_spec("zones.jobcache_app.urls"):
    urlpatterns.append(path("", include("zones.jobcache_app.urls")))
