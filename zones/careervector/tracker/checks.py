"""What every way into the tracker must pass."""

import re
from datetime import date, datetime

from seam.addresses import web_url
from seam.dates import latest_today
from seam.messages.base import Invalid
from seam.text import printable
from zones.careervector.tracker import likeness
from zones.careervector.tracker.models import Job
from zones.careervector.tracker.stages import ENDS, LABELS
from zones.careervector.tracker.types import MAX_LINE, MAX_TEXT, MAX_URL, NewReminder, Stage

LIMITS = dict.fromkeys(("title", "company", "location", "pay", "resume_name"), MAX_LINE)
LIMITS |= {"url": MAX_URL, "description": MAX_TEXT, "notes": MAX_TEXT}
YEARS = range(1990, 2100)

_BARE_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:[/?]\S*)?")


def tidy(text: str, name: str, limit: int = MAX_LINE) -> str:
    text = printable(text).strip()
    if limit != MAX_TEXT:
        text = " ".join(text.split())
    if len(text) > limit:
        raise Invalid(f"The {name} has {len(text):,} characters, and the limit is {limit:,}.")
    return text


def as_address(text: str) -> str | None:
    return web_url(text) or (f"https://{text}" if _BARE_ADDRESS.fullmatch(text) else None)


def settle(job: Job, now: datetime) -> None:
    """Check a job's texts, and derive its keys."""
    for name, limit in LIMITS.items():
        setattr(job, name, tidy(getattr(job, name), name.replace("_", " "), limit))
    if not job.title:
        raise Invalid("A job needs a title.")
    if job.url and not as_address(job.url):
        raise Invalid("The link must be a web address, such as https://example.org/jobs/1.")
    job.url = as_address(job.url) or ""
    job.name_key, job.url_key = likeness.name_key(job.company, job.title), likeness.url_key(job.url)
    job.changed_at = now


def check_day(day: date | None) -> None:
    if day and day.year not in YEARS:
        raise Invalid(f"The year of {day} must lie between {YEARS[0]} and {YEARS[-1]}.")


def check_step(stage: Stage, day: date | None, now: datetime) -> None:
    check_day(day)
    if day and day > latest_today(now) and stage in ("applied", *ENDS):
        raise Invalid(f"“{LABELS[stage]}” cannot lie in the future, as {day} does. Set a reminder for that day.")


def check_room(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Invalid(f"There is room for {limit:,} {things}. Remove some first.")


def checked_reminder(new: NewReminder) -> NewReminder:
    check_day(new.on)
    return NewReminder(new.on, tidy(new.text, "reminder") or "Follow up", new.time, new.done)
