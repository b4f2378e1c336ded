from django.contrib import admin
from django.urls import include, path

from config.health import healthz, reach
from config.metrics import metrics

admin.site.reach = reach  # type: ignore[attr-defined]

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path("admin/", admin.site.urls),
    path("", include("zones.jobcache_app.urls")),
    path("", include("zones.careervector.urls")),
]
