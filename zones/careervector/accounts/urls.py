from django.urls import path

from zones.careervector.accounts import pages

urlpatterns = [
    path("w/account", pages.Entry.as_view()),
    path("w/account/sign-in", pages.SignIn.as_view()),
    path("w/account/callback", pages.Callback.as_view()),
    path("w/account/renew", pages.Renew.as_view()),
    path("w/account/sign-out", pages.SignOut.as_view()),
    path("w/account/attach", pages.Attach.as_view()),
    path("w/account/switch", pages.Switch.as_view()),
    path("w/account/detach", pages.Detach.as_view()),
    path("w/account/revoke-feeds", pages.RevokeFeeds.as_view()),
]
