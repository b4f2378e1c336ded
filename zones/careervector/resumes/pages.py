"""The Résumés and Learn pages."""

from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.base import Invalid, Unavailable
from web.refusals import status_of
from web.roles.cards import cards
from zones.careervector.resumes import advice, operations, queries
from zones.careervector.resumes.inputs import advice_query, posted_resume
from zones.careervector.resumes.lexicon import completions, current_matcher
from zones.careervector.resumes.reading.limits import MAX_BYTES, MAX_MEGABYTES, TOO_LARGE
from zones.careervector.resumes.types import ResumeDetail, ResumeSkill
from zones.careervector.searching.pages import LINKS, with_actions
from zones.careervector.workspaces.access import WorkspacePage
from zones.careervector.workspaces.operations import update_profile
from zones.careervector.workspaces.queries import profile

HOME = "/w/resumes"
THRESHOLDS = (25, 40, 50, 60, 75)
_GROUPS = {
    "tool": "Tools",
    "knowledge": "Knowledge",
    "certification": "Certifications",
    "language": "Languages",
    "soft": "Soft skills",
    None: "Your own phrases",
}


class _ResumePage(WorkspacePage):
    def show(self, resume_id: int | None, *, status: int = 200, **context: Any) -> HttpResponse:
        """One résumé, by default the active one, beside the list and the upload form."""
        resumes = queries.resumes(self.workspace)
        resume_id = resume_id or next((each.id for each in sorted(resumes, key=lambda each: not each.active)), None)
        context |= {"resumes": resumes, "max_bytes": MAX_BYTES, "max_megabytes": MAX_MEGABYTES, "too_large": TOO_LARGE}
        if resume_id:
            resume = queries.resume(self.workspace, resume_id)
            context |= {"resume": resume, "groups": _groups(resume)}
            with suppress(Unavailable):
                proposal = advice.proposal(self.workspace, resume_id, today=timezone.now().date())
                context |= {"proposal": proposal, "offers": advice.offers(self.workspace, proposal)}
        return self.render("careervector/resumes/page.html", context, status=status)


def _groups(resume: ResumeDetail) -> list[tuple[str, list[ResumeSkill]]]:
    groups = [(label, [skill for skill in resume.skills if skill.kind == kind]) for kind, label in _GROUPS.items()]
    return [(label, skills) for label, skills in groups if skills]


class Resumes(_ResumePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self.show(None)

    def post(self, request: HttpRequest) -> HttpResponse:
        content: bytes | str = ""
        try:
            content, name = posted_resume(request)
            resume_id = operations.add_resume(self.workspace, content, name=name, now=timezone.now())
        except (Invalid, Unavailable) as refusal:
            pasted = content if isinstance(content, str) else ""
            return self.show(None, status=status_of(refusal), problem=str(refusal), pasted=pasted)
        return self.redirect(f"{HOME}/{resume_id}", "Your résumé is read. Every role shows how well you match it.")


class OneResume(_ResumePage):
    def get(self, request: HttpRequest, resume_id: int) -> HttpResponse:
        return self.show(resume_id)

    def post(self, request: HttpRequest, resume_id: int) -> HttpResponse:
        if "delete" in request.POST:
            operations.delete_resume(self.workspace, resume_id)
            return self.redirect(HOME, "The résumé is deleted.")
        active = True if "activate" in request.POST else None
        try:
            operations.change_resume(self.workspace, resume_id, name=request.POST.get("name"), active=active)
        except Invalid as refusal:
            return self.redirect(f"{HOME}/{resume_id}", str(refusal), level="danger")
        return self.redirect(f"{HOME}/{resume_id}", "Roles are matched against this résumé." if active else "Renamed.")


class Skills(WorkspacePage):
    def get(self, request: HttpRequest, resume_id: int) -> HttpResponse:
        """The typeahead."""
        have = {skill.id for skill in queries.resume(self.workspace, resume_id).skills}
        term, matcher = request.GET.get("typed", "").rpartition(",")[2].strip()[:200], current_matcher()
        skills = [skill for skill in completions(term, matcher) if skill.id not in have]
        context = {"skills": skills, "term": term, "is_custom": term and not matcher.lookup(term)}
        return self.render("careervector/resumes/completions.html", context)

    def post(self, request: HttpRequest, resume_id: int) -> HttpResponse:
        back, typed, picked = self.back(f"{HOME}/{resume_id}"), request.POST.get("typed", ""), request.POST.get("pick")
        try:
            terms = [typed] if current_matcher().lookup(typed) else typed.split(",")
            if picked:  # it completes the last of the typed terms
                terms[-1] = picked
            add = [term for term in (*request.POST.getlist("add"), *terms) if term.strip()]
            operations.change_skills(self.workspace, resume_id, add=add, remove=request.POST.getlist("remove"))
        except (Invalid, Unavailable) as refusal:
            return self.redirect(back, str(refusal), level="danger")
        return self.redirect(back)


class Accept(WorkspacePage):
    def post(self, request: HttpRequest, resume_id: int) -> HttpResponse:
        """Add the ticked parts of a proposal to the profile."""
        queries.row_of(self.workspace, resume_id)
        current = profile(self.workspace)
        changes = {
            field: list(dict.fromkeys([*getattr(current, field), value]))
            for field in ("titles", "places", "seniority")
            if (value := request.POST.get(field)) and value.isprintable()
        }
        back = self.back(f"{HOME}/{resume_id}")
        try:
            update_profile(self.workspace, **changes)
        except Invalid as refusal:
            return self.redirect(back, str(refusal), level="danger")
        return self.redirect(back, "Your profile is updated." if changes else "")


class Learn(WorkspacePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        threshold, _ = advice_query(request)
        context: dict[str, Any] = {"thresholds": THRESHOLDS, "titles": profile(self.workspace).titles}
        with suppress(advice.NoResume):
            context["lessons"] = advice.lessons(self.workspace, threshold=threshold)
            context["resume"] = next((each for each in queries.resumes(self.workspace) if each.active), None)
        return self.render("careervector/resumes/learn.html", context)


class LearnSkill(WorkspacePage):
    def get(self, request: HttpRequest, skill: str) -> HttpResponse:
        threshold, page = advice_query(request)
        try:
            opened = advice.opened_roles(self.workspace, skill, threshold=threshold, page=page)
        except advice.NoResume:
            return self.redirect("/w/learn")
        context = {
            **with_actions(self.workspace, list(opened.roles)),
            "opened": opened,
            "cards": cards(opened.roles, LINKS),
            "threshold": threshold,
            "page": page,
            "has_more": page * advice.ROLES_A_PAGE < opened.total,
        }
        return self.render("careervector/resumes/opened.html", context)
