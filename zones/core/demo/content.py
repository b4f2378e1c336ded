"""The demo's data files, typed."""

from importlib.resources import files

import msgspec
from msgspec import Struct, field


class Country(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    name: str
    weight: int
    currency: str
    money: str
    pay: int
    spread: float
    cities: tuple[str, ...]
    language: str = "en"
    hourly: bool = False
    monthly: bool = False
    states_pay: float = 0.6


class Sector(Struct, frozen=True, forbid_unknown_fields=True):
    employers: int
    trades: tuple[str, ...]
    about: tuple[str, ...]


class Job(Struct, frozen=True, forbid_unknown_fields=True):
    titles: tuple[str, ...]
    sectors: tuple[str, ...]
    kind: str
    pay: int
    weight: float
    aim: str
    duties: tuple[str, ...]
    skills: tuple[str, ...]
    credential: str = ""
    language: str = "en"


class Wording(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    headings: dict[str, tuple[str, ...]]
    openings: tuple[str, ...]
    teams: tuple[str, ...]
    years: tuple[str, ...]
    beginner: tuple[str, ...]
    needs: tuple[str, ...]
    extras: tuple[str, ...]
    conjunction: str = field(name="and")
    soft: tuple[str, ...]
    benefits: tuple[str, ...]
    pay: str
    periods: dict[str, str]
    workplaces: dict[str, str]
    notice: str
    money: str = ""  # in place of the country's
    thousands: str = ","
    sponsors: str = ""
    does_not_sponsor: str = ""
    about: str = ""


class Content(Struct, frozen=True, forbid_unknown_fields=True):
    countries: tuple[Country, ...]
    heads: tuple[str, ...]
    tails: tuple[str, ...]
    sectors: dict[str, Sector]
    jobs: tuple[Job, ...]
    wording: dict[str, Wording]


def read_content() -> Content:
    def table(name: str) -> dict[str, object]:
        return msgspec.toml.decode((files(__package__) / "data" / f"{name}.toml").read_bytes())

    tables = {**table("countries"), **table("employers"), **table("jobs"), "wording": table("wording")}
    return msgspec.convert(tables, Content)
