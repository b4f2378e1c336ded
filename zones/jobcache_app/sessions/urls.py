from django.urls import path

from zones.jobcache_app.sessions import api, pages

DOWNLOAD = {"as_json": True}

urlpatterns = [
    path("views/", pages.Home.as_view()),
    path("views/save", pages.Save.as_view()),
    path("views/open", pages.Open.as_view()),
    path("views/replace-link", pages.ReplaceLink.as_view()),
    path("views/delete", pages.DeleteAll.as_view()),
    path("views/deleted/<slug:ticket>", pages.Receipt.as_view()),
    path("views/roles/<str:role_id>", pages.Pick.as_view()),
    path("views/<int:id>", pages.ViewPage.as_view()),
    path("views/<int:id>/delete", pages.DeleteView.as_view()),
    path("views/<int:id>/freeze", pages.Freeze.as_view()),
    path("views/frozen/<slug:result_id>", pages.CopyPage.as_view()),
    path("views/frozen/<slug:result_id>.json", pages.CopyPage.as_view(), DOWNLOAD),
    path("views/frozen/<slug:result_id>/share", pages.Share.as_view()),
    path("views/frozen/<slug:result_id>/stop-sharing", pages.StopSharing.as_view()),
    path("views/frozen/<slug:result_id>/delete", pages.DeleteCopy.as_view()),
    path("frozen/<slug:result_id>/<slug:grant>", pages.shared),
    path("frozen/<slug:result_id>/<slug:grant>.json", pages.shared, DOWNLOAD),
    path("api/v1/sessions", api.Start.as_view()),
    path("api/v1/sessions/deletions/<slug:ticket>", api.Deletion.as_view()),
    path("api/v1/session", api.Whole.as_view()),
    path("api/v1/session/link", api.ReplaceLink.as_view()),
    path("api/v1/session/views", api.Views.as_view()),
    path("api/v1/session/views/<int:id>", api.OneView.as_view()),
    path("api/v1/session/views/<int:id>/copies", api.Freeze.as_view()),
    path("api/v1/session/copies/<slug:result_id>", api.OneCopy.as_view()),
    path("api/v1/session/copies/<slug:result_id>/grant", api.Grant.as_view()),
    path("api/v1/frozen/<slug:result_id>/<slug:grant>", api.Shared.as_view()),
]
