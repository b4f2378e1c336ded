from django.urls import path

from zones.careervector.alerts import api, outside, pages

API = "api/v1/workspace/alerts"

urlpatterns = [
    path("w/alerts", pages.FoundPage.as_view()),
    path("w/alerts/read", pages.ReadAll.as_view()),
    path("w/alerts/settings", pages.SettingsPage.as_view()),
    path("w/alerts/<int:alert_id>", pages.ChangeAlert.as_view()),
    path("w/alerts/<int:alert_id>/delete", pages.DeleteAlert.as_view()),
    path("w/alerts/channels/<uuid:channel_id>/test", pages.TestChannel.as_view()),
    path("w/alerts/channels/<uuid:channel_id>/remove", pages.RemoveChannel.as_view()),
    path("w/alerts/feed/<str:token>.atom", outside.Feed.as_view()),
    path("w/alerts/confirm/<str:token>", outside.MailLink.as_view(purpose="confirm")),
    path("w/alerts/unsubscribe/<str:token>", outside.MailLink.as_view(purpose="unsubscribe")),
    path(API, api.AlertsAPI.as_view()),
    path(f"{API}/<int:id>", api.AlertAPI.as_view()),
    path(f"{API}/roles", api.FoundAPI.as_view()),
    path(f"{API}/read", api.ReadAPI.as_view()),
    path(f"{API}/channels", api.ChannelsAPI.as_view()),
    path(f"{API}/channels/<uuid:id>", api.ChannelAPI.as_view()),
    path(f"{API}/channels/<uuid:id>/test", api.TestAPI.as_view()),
    path(f"{API}/feed", api.FeedAPI.as_view()),
]
