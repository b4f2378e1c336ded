from django.urls import path

from zones.careervector.resumes import api, pages

urlpatterns = [
    path("w/resumes", pages.Resumes.as_view()),
    path("w/resumes/<int:resume_id>", pages.OneResume.as_view()),
    path("w/resumes/<int:resume_id>/skills", pages.Skills.as_view()),
    path("w/resumes/<int:resume_id>/profile", pages.Accept.as_view()),
    path("w/learn", pages.Learn.as_view()),
    path("w/learn/<str:skill>", pages.LearnSkill.as_view()),
    path("api/v1/workspace/resumes", api.Resumes.as_view()),
    path("api/v1/workspace/resumes/<int:resume_id>", api.OneResume.as_view()),
    path("api/v1/workspace/resumes/<int:resume_id>/skills", api.Skills.as_view()),
    path("api/v1/workspace/resumes/<int:resume_id>/proposal", api.ResumeProposal.as_view()),
    path("api/v1/workspace/learn", api.Learn.as_view()),
    path("api/v1/workspace/learn/<str:skill>", api.LearnSkill.as_view()),
]
