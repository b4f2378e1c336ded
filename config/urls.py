from django.contrib import admin
from django.urls import include, path

from config.health import healthz, reach
from config.metrics import metrics
from web.identity.views import OwnerCallback, OwnerSignIn, ResourceMetadata
from zones.core.console.owners import admit_owner

admin.site.reach = reach  # type: ignore[attr-defined]

urlpatterns = [
    path("healthz", healthz),
    path("metrics", metrics),
    path(".well-known/oauth-protected-resource", ResourceMetadata.as_view()),
    path(".well-known/oauth-protected-resource/<path:resource>", ResourceMetadata.as_view()),
    path("admin/owner/sign-in", OwnerSignIn.as_view()),
    path("admin/owner/callback", OwnerCallback.as_view(admit=admit_owner)),
    path("admin/", admin.site.urls),
    path("", include("zones.jobcache_app.urls")),
    path("", include("zones.careervector.urls")),
]
