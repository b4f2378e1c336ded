from django.urls import path

from zones.careervector.workspaces import api, entrance, pages

urlpatterns = [
    path("w/", entrance.Home.as_view()),
    path("w/new", entrance.Create.as_view()),
    path("w/open", entrance.Open.as_view()),
    path("w/import", entrance.Import.as_view()),
    path("w/profile", pages.ProfilePage.as_view()),
    path("w/mutes", pages.MutesPage.as_view()),
    path("w/mutes/<int:mute_id>/undo", pages.Unmute.as_view()),
    path("w/settings", pages.SettingsPage.as_view()),
    path("w/settings/link-saved", pages.LinkSaved.as_view()),
    path("w/settings/links/<uuid:link_id>/revoke", pages.RevokeLink.as_view()),
    path("w/settings/export", pages.Export.as_view()),
    path("w/settings/leave", pages.Leave.as_view()),
    path("w/settings/delete", pages.Delete.as_view()),
    path("api/v1/workspaces", api.CreateView.as_view()),
    path("api/v1/workspaces/import", api.ImportView.as_view()),
    path("api/v1/workspace", api.WorkspaceView.as_view()),
    path("api/v1/workspace/export", api.ExportView.as_view()),
    path("api/v1/workspace/profile", api.ProfileView.as_view()),
    path("api/v1/workspace/links", api.LinksView.as_view()),
    path("api/v1/workspace/links/<uuid:id>", api.LinkView.as_view()),
    path("api/v1/workspace/mutes", api.MutesView.as_view()),
    path("api/v1/workspace/mutes/<int:id>", api.MuteView.as_view()),
]
