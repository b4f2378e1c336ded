from django.urls import path

from web.api import schema
from zones.jobcache_app.browse import api, employers, pages

urlpatterns = [
    path("", pages.search, name="search"),
    path("roles.csv", pages.csv, name="roles-csv"),
    path("roles.atom", pages.feed, name="roles-feed"),
    path("roles/<str:role_id>", pages.role, name="role"),
    path("api/v1/roles", api.SearchView.as_view(), name="api-roles"),
    path("api/v1/roles/<str:id>", api.RoleView.as_view(), name="api-role"),
    path("api/v1/roles/<str:id>/similar", api.SimilarView.as_view(), name="api-similar"),
    path("ask", employers.page, name="ask"),
    path("progress", employers.progress, name="progress"),
    path("api/v1/employers/ask", employers.AskView.as_view(), name="api-ask"),
    path("api/v1/capture", employers.CaptureView.as_view(), name="api-capture"),
    path("api/v1/suggest", api.SuggestView.as_view(), name="api-suggest"),
    path("api/v1/schema", schema.schema_json, name="api-schema"),
    path("api/v1/docs", schema.docs_page, name="api-docs"),
]
