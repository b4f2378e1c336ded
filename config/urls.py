from django.contrib import admin
from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("", include("zones.jobcache_app.urls")),
    path("", include("zones.careervector.urls")),
]
