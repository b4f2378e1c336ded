"""The values that a fact of an ad can take. `None` always means "not stated"."""

from typing import Literal

from seam.messages.base import Message

Workplace = Literal["remote", "hybrid", "onsite"]
Seniority = Literal["intern", "entry", "mid", "senior", "lead", "executive"]
Employment = Literal["full_time", "part_time", "contract", "temporary", "internship", "volunteer"]
Period = Literal["hour", "day", "week", "month", "year"]
SkillKind = Literal["tool", "knowledge", "language", "certification", "soft"]

ANYWHERE = "anywhere"

OCCUPATIONS = {
    "software": "Software engineering",
    "data": "Data and AI",
    "it": "IT and security",
    "product": "Product management",
    "design": "Design",
    "engineering": "Engineering",
    "science": "Science and research",
    "health": "Health care",
    "care": "Social work and care",
    "education": "Education",
    "sales": "Sales",
    "marketing": "Marketing",
    "support": "Customer service",
    "finance": "Finance and accounting",
    "legal": "Legal and compliance",
    "people": "Human resources",
    "operations": "Operations and projects",
    "management": "General management",
    "office": "Office and administration",
    "media": "Media, arts and languages",
    "trades": "Trades and construction",
    "manufacturing": "Manufacturing",
    "logistics": "Transport and logistics",
    "retail": "Retail",
    "hospitality": "Hospitality and food",
    "services": "Cleaning and personal services",
    "safety": "Safety and public service",
    "agriculture": "Farming and environment",
}


class Place(Message, frozen=True):
    country: str  # ISO 3166-1 alpha-2
    region: str | None = None
    city: str | None = None
    region_id: str | None = None  # GeoNames admin1 code, such as "US.CA"
    city_id: str | None = None  # GeoNames id
    latitude: float | None = None
    longitude: float | None = None


class Pay(Message, frozen=True):
    """Pay as stated. The yearly figures are in US dollars, and `None` when the stated ones are implausible."""

    min: float
    max: float
    currency: str | None
    period: Period | None
    yearly_min: int | None = None
    yearly_max: int | None = None


class Evidence(Message, frozen=True):
    """The words that a fact came from."""

    fact: str  # a field of the reading, such as "pay"
    source: str  # a field of the raw ad, such as "description" or "salary_text"
    words: str
