from django.urls import path

from zones.careervector.tracker import addresses, api, pages

API = "api/v1/workspace/tracker"

urlpatterns = [
    path("w/ask", addresses.TrackByAddressPage.as_view()),
    path("api/v1/workspace/tracker/addresses", addresses.TrackByAddressAPI.as_view()),
    path("w/tracker", pages.ListPage.as_view()),
    path("w/tracker/add", pages.AddPage.as_view()),
    path("w/tracker/funnel", pages.FunnelPage.as_view()),
    path("w/tracker/reminders", pages.CalendarPage.as_view()),
    path("w/tracker/reminders/<int:reminder_id>", pages.ReminderPage.as_view()),
    path("w/tracker/import", pages.ImportPage.as_view()),
    path("w/tracker/export", pages.ExportPage.as_view()),
    path("w/tracker/jobs/<str:job_id>", pages.JobPage.as_view()),
    path("w/tracker/roles/<str:role_id>", pages.MarkPage.as_view()),
    path("w/calendar/<str:token>.ics", pages.calendar_feed),
    path(f"{API}/jobs", api.JobsAPI.as_view()),
    path(f"{API}/jobs/<str:job_id>", api.JobAPI.as_view()),
    path(f"{API}/jobs/<str:job_id>/steps", api.StepsAPI.as_view()),
    path(f"{API}/jobs/<str:job_id>/steps/<str:step_id>", api.StepAPI.as_view()),
    path(f"{API}/jobs/<str:job_id>/news", api.NewsAPI.as_view()),
    path(f"{API}/jobs/<str:job_id>/reminders", api.JobRemindersAPI.as_view()),
    path(f"{API}/reminders", api.RemindersAPI.as_view()),
    path(f"{API}/reminders/<int:reminder_id>", api.ReminderAPI.as_view()),
    path(f"{API}/funnel", api.FunnelAPI.as_view()),
    path(f"{API}/calendar", api.CalendarAPI.as_view()),
    path(f"{API}/export", api.ExportAPI.as_view()),
    path(f"{API}/import", api.ImportAPI.as_view()),
]
