from django.urls import path

from zones.careervector.searching import api, pages

urlpatterns = [
    path("w/search", pages.WorkspaceSearchPage.as_view()),
    path("w/search.csv", pages.WorkspaceCsv.as_view()),
    path("w/search/profile", pages.ProfileSearch.as_view()),
    path("w/search/why-not", pages.WhyNotPage.as_view()),
    path("w/roles/<str:role_id>", pages.WorkspaceRolePage.as_view()),
    path("api/v1/workspace/searches", api.SearchesView.as_view()),
    path("api/v1/workspace/searches/current", api.CurrentSearchView.as_view()),
    path("api/v1/workspace/roles/<str:role_id>", api.RoleView.as_view()),
    path("api/v1/workspace/why-not", api.WhyNotView.as_view()),
]
