from django.urls import path

from zones.careervector.employers import views

urlpatterns = [
    path("w/ask", views.TrackByAddressPage.as_view()),
    path("api/v1/workspace/tracker/addresses", views.TrackByAddressAPI.as_view()),
]
