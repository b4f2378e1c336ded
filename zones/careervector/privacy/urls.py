from django.urls import path

from zones.careervector.privacy import views

urlpatterns = [
    path("w/privacy", views.PrivacyPage.as_view()),
    path("w/privacy/learning", views.LearningSwitch.as_view()),
    path("w/privacy/key", views.KeyButton.as_view()),
    path("w/deleted/<slug:ticket>", views.ReceiptPage.as_view()),
    path("api/v1/workspace/privacy", views.PrivacyAPI.as_view()),
    path("api/v1/workspace/privacy/learning", views.LearningAPI.as_view()),
    path("api/v1/workspace/privacy/keys", views.KeysAPI.as_view()),
    path("api/v1/deletions/<slug:ticket>", views.DeletionAPI.as_view()),
]
