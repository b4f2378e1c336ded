from django.urls import path

from zones.careervector.radar import api, pages

urlpatterns = [
    path("w/radar", pages.RadarPage.as_view()),
    path("w/radar/stamp", pages.Stamp.as_view()),
    path("w/radar/dismissed", pages.DismissedPage.as_view()),
    path("w/radar/<slug:role_id>/<slug:kind>", pages.FeedbackButton.as_view()),
    path("w/radar/<slug:role_id>/<slug:kind>/undo", pages.FeedbackButton.as_view(), {"undone": True}),
    path("api/v1/workspace/radar", api.RadarView.as_view()),
    path("api/v1/workspace/radar/feedback", api.FeedbackView.as_view()),
    path("api/v1/workspace/radar/dismissed", api.DismissedView.as_view()),
]
