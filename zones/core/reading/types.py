"""What goes into reading, and what comes out."""

from collections.abc import Mapping
from datetime import date

from msgspec import Struct

from seam.messages.document import Document, Mention
from seam.messages.vocabulary import Employment, Evidence, Pay, Place, Seniority, Workplace

# How many ads of a board or file lie, beyond doubt, in each country ("CA") and region ("CA.08").
Neighbours = Mapping[str, int]


class RawAd(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An ad as its source stated it."""

    title: str = ""
    company: str | None = None
    description: str = ""  # HTML, Markdown or text
    source: str | None = None
    source_id: str | None = None
    url: str | None = None
    apply_url: str | None = None
    location: str | None = None
    secondary_locations: tuple[str, ...] = ()
    country: str | None = None  # a code or name, where the source has a field for the main location's country
    published_at: str | None = None
    expires_at: str | None = None
    department: str | None = None
    employment_type: str | None = None
    workplace: str | None = None
    seniority: str | None = None
    requisition_id: str | None = None
    salary_text: str | None = None
    salary_min: float | None = None
    salary_max: float | None = None
    salary_currency: str | None = None
    salary_period: str | None = None


class Skills(Struct, frozen=True):
    mentions: tuple[Mention, ...] = ()
    summary: str = ""  # up to 240 characters on the job itself, not on the employer


class Whereabouts(Struct, frozen=True):
    places: tuple[Place, ...] = ()
    workplace: Workplace | None = None
    remote_from: tuple[str, ...] = ()  # country codes, region ids or ANYWHERE
    evidence: tuple[Evidence, ...] = ()


class Dates(Struct, frozen=True):
    posted: date | None = None
    expires: date | None = None
    evidence: tuple[Evidence, ...] = ()


class Facts(Struct, frozen=True):
    pay: Pay | None = None
    seniority: Seniority | None = None
    min_years: int | None = None
    employment: Employment | None = None
    sponsorship: bool | None = None
    clearance: bool | None = None
    language: str | None = None
    occupation: str | None = None
    evidence: tuple[Evidence, ...] = ()


class Reading(Struct, frozen=True, kw_only=True):
    document: Document
    skills: Skills
    places: Whereabouts
    dates: Dates
    facts: Facts
    fingerprint: bytes  # what merging compares texts by
    # For each step, a hash of its version and all that it read: a step with an unchanged stamp is not run again.
    stamps: dict[str, int]
