"""What people call the columns and statuses of a job search spreadsheet."""

import re

from zones.careervector.tracker.likeness import words
from zones.careervector.tracker.types import Status

_HEADERS = {
    "title": "job_title, position, position_title, role, role_title, job_position, job_role, job_name, job, vacancy, "
    "position_applied_for, role_position, position_role, stelle, stellentitel, poste, puesto, cargo, functie",
    "company": "company_name, employer, employer_name, organization, organisation, firm, unternehmen, firma, "
    "arbeitgeber, entreprise, empresa, bedrijf",
    "status": "application_status, current_status, stage, current_stage, outcome, result, progress, list, statut, "
    "estado",
    "status_date": "status_updated, last_update, last_updated, updated, last_activity, response_date",
    "location": "job_location, city, place, where, ort, standort, lieu, ubicación",
    "pay": "salary, salary_range, pay_range, compensation, rate, gehalt, salaire, salario",
    "url": "link, job_url, job_link, posting_url, posting_link, job_posting, job_posting_url, job_posting_link, "
    "link_to_job, link_to_posting, link_to_job_advert, application_link, posting, listing, website",
    "saved": "date_saved, saved_on, date_added, added, date_found, created, created_at",
    "applied": "date_applied, applied_on, applied_date, application_date, date_of_application, applied_at, "
    "date_submitted, submitted, date_sent, bewerbungsdatum, beworben_am, date_de_candidature",
    "date": "datum, fecha",
    "screening": "screening_date, phone_screen, phone_screen_date, recruiter_call, phone_interview",
    "interview": "interview_date, interview_dates, interviews, first_interview, 1st_interview, interview_1",
    "offer": "offer_date, date_of_offer, offer_received",
    "accepted": "date_accepted, accepted_on",
    "rejected": "rejection_date, date_rejected, rejected_on",
    "withdrawn": "date_withdrawn, withdrawn_on",
    "no_reply": "ghosted",
    "notes": "note, comments, comment, remarks, notizen, bemerkungen, commentaires, notas",
    "resume": "resume_used, resume_version, cv, cv_used, cv_version, lebenslauf",
    "follow_up": "follow_up_date, follow_up_on, next_follow_up, next_action_date, next_step_date, reminder_date, "
    "reminder",
    "next_step": "next_steps, next_action, to_do",
    "reminders": "my_reminders",
    "description": "job_description, ad",
    "jobcache_role": "jobcache_role_id",
    "tracker_id": "jobcache_job_id",
}
HEADERS = {field: names.split(", ") for field, names in _HEADERS.items()}

# The first that fits wins, so "rejected after interview" is a rejection and "not applied" is no application.
_STATUSES: dict[Status, str] = {
    "withdrawn": r"withdr\w+|(?:i|offer) (?:declined|rejected)|(?:declined|rejected) (?:the )?offer|declined by me"
    r"|turned down offer|not interested|no longer interested|archived|cancell?ed|abandoned|zuruckgezogen",
    "rejected": r"reject\w*|declined|denied|unsuccessful|not (?:selected|successful|hired|accepted|moving forward)"
    r"|no offer|turned down|(?:position|role) filled|filled|absage|abgelehnt|refus\w*|rechaz\w+",
    "no_reply": r"ghost\w*|no (?:reply|response|answer)(?! yet)|never heard\w*|expired|closed|keine antwort",
    "saved": r"saved?|favou?rites?|bookmark\w*|wish ?list|interested|to (?:apply|do)|todo|not (?:yet )?(?:applied"
    r"|started|submitted)|applying|draft\w*|prepar\w+|research\w*|considering|planned|prospect|backlog|gemerkt",
    "accepted": r"accepted|hired|signed|got the job|angenommen",
    "offer": r"offer\w*|negotiat\w+|angebot|zusage|offre|oferta",
    "screening": r"screen\w*|phone \w+|(?:recruiter|hr|intro) call|assessment|take home|test|oa|challenge|shortlisted",
    "interview": r"interview\w*|on ?site|round|final|technical|panel|\w*gesprach|entretien|entrevista",
    "applied": r"applied|submitted|sent|pending|waiting|awaiting|in progress|review\w*|received|follow\w* up|open"
    r"|active|on hold|no (?:reply|response|answer) yet|beworben|postule|envoyee?|enviad[ao]",
}
_PATTERNS = {status: re.compile(rf"\b(?:{pattern})\b") for status, pattern in _STATUSES.items()}

YES = frozenset({"yes", "y", "x", "true", "1", "done", "✓", "✔", "✅", "ja", "oui", "wahr"})
NO = frozenset({"no", "n", "false", "0", "not yet", "tbd", "tba", "tbc", "pending", "?", "—", "–", "nein", "falsch"})


def status_named(text: str) -> Status | None:
    plain = words(text[:200])
    return next((status for status, pattern in _PATTERNS.items() if pattern.search(plain)), None)
