"""A fictional market: who hires whom, where, for how much and for how long. One seed gives one market."""

from itertools import product
from math import floor, log10
from random import Random
from typing import NamedTuple

from msgspec import Struct

from seam.messages.vocabulary import Employment, Pay, Period, Workplace
from zones.core.demo.content import Content, Country, Job

ROLES = 4_000
DAYS = 182
US_PAY = 60  # the job, in thousands of dollars, that each country's `pay` is quoted for
HOURS_A_YEAR = 2_080


class Level(NamedTuple):
    title: str
    pay: float
    years: tuple[int, ...]
    weight: float


INTERN = Level("{} Intern", 0.5, (0,), 0.3)
PLAIN = Level("{}", 1, (2, 3, 4), 5)
SENIOR = Level("Senior {}", 1.25, (5, 6, 7), 3)
LADDER = (INTERN, Level("Junior {}", 0.74, (0,), 1.2), PLAIN, SENIOR, Level("Lead {}", 1.45, (8, 10), 0.9))


class Kind(NamedTuple):
    levels: tuple[Level, ...]
    workplaces: tuple[int, int, int] = (0, 0, 1)  # weights of remote, hybrid and on site
    hourly: bool = False


KINDS = {
    "desk": Kind(LADDER, (3, 4, 2)),
    "office": Kind(LADDER[1:], (0, 3, 2)),
    "lab": Kind(LADDER[:4]),
    "expert": Kind((PLAIN, Level("Senior {}", 1.15, (5, 6), 1))),
    "head": Kind((Level("{}", 1, (10, 12), 1),)),
    "shift": Kind((PLAIN, Level("Senior {}", 1.15, (5, 6), 1)), hourly=True),
    "floor": Kind((Level("{}", 1, (0, 0, 2), 1),), hourly=True),
}


class Employer(Struct, frozen=True):
    name: str
    sector: str
    about: str
    offices: tuple[tuple[Country, tuple[str, ...]], ...]  # its home country first
    generosity: float
    size: float


class Opening(Struct, frozen=True, kw_only=True):
    """One role. Its days count back from today."""

    number: int
    employer: Employer
    job: Job
    title: str
    country: Country
    cities: tuple[str, ...]  # an ad for each; none for a remote role
    workplace: Workplace
    employment: Employment
    years: int
    required: tuple[str, ...]
    preferred: tuple[str, ...]
    sponsorship: bool | None
    pay: Pay | None
    spells: tuple[tuple[int, int], ...]  # opened and closed, below 0 while open; a second spell is a repost
    raised: int | None  # the day on which its pay went up


def openings(content: Content, *, roles: int = ROLES, seed: int = 1) -> list[Opening]:
    random = Random(seed)
    employers = _employers(content, random)
    sizes = [employer.size for employer in employers]
    found: dict[tuple[str, str], Opening] = {}  # two like ads of one employer would be one role
    while len(found) < roles:
        opening = _opening(len(found), random.choices(employers, sizes)[0], content, random)
        found.setdefault((opening.employer.name, opening.title), opening)
    return list(found.values())


def raised(pay: Pay) -> Pay:
    return Pay(_rounded(pay.min * 1.08), _rounded(pay.max * 1.08), pay.currency, pay.period)


def _employers(content: Content, random: Random) -> list[Employer]:
    names = [head + tail for head, tail in product(content.heads, content.tails)]
    random.shuffle(names)
    weights = [country.weight for country in content.countries]
    employers = []
    for key, sector in content.sectors.items():
        for _ in range(sector.employers):
            reach = 1 if key in ("public", "education", "health") else random.randint(1, 3)
            countries = dict.fromkeys(random.choices(content.countries, weights, k=reach))
            offices = tuple((country, tuple(_some(country.cities, 4, random))) for country in countries)
            name = f"{names.pop()} {random.choice(sector.trades)}"
            size = random.lognormvariate(0, 0.6)
            employers.append(Employer(name, key, random.choice(sector.about), offices, random.uniform(0.9, 1.12), size))
    return employers


def _some(cities: tuple[str, ...], count: int, random: Random) -> list[str]:
    """The first cities of a country's list are its largest markets."""
    return list(dict.fromkeys(random.choices(cities, [1 / (rank + 2) for rank in range(len(cities))], k=count)))


def _opening(number: int, employer: Employer, content: Content, random: Random) -> Opening:
    country, cities = random.choice((employer.offices[0], *employer.offices))
    jobs = [job for job in content.jobs if employer.sector in job.sectors and job.language in ("en", country.language)]
    job = random.choices(jobs, [job.weight for job in jobs])[0]
    kind, english = KINDS[job.kind], job.language == "en"
    level = random.choices(kind.levels, [level.weight for level in kind.levels])[0] if english else PLAIN
    workplaces: tuple[Workplace, ...] = ("remote", "hybrid", "onsite")
    workplace = random.choices(workplaces, kind.workplaces)[0]
    spells = _spells(random)
    required, preferred = _skills(job, 1 - spells[0][0] / DAYS, random)
    pay = _pay(job, country, level.pay * employer.generosity, random) if random.random() < country.states_pay else None
    opened, closed = spells[-1]
    may_rise = pay and opened - max(closed, 0) > 21 and random.random() < 0.1
    places = 0 if workplace == "remote" else min(len(cities), 3) if random.random() < 0.05 else 1
    return Opening(
        number=number,
        employer=employer,
        job=job,
        title=level.title.format(random.choice(job.titles)),
        country=country,
        cities=tuple(random.sample(cities, places)),
        workplace=workplace,
        employment=_employment(level, kind, random),
        years=random.choice(level.years),
        required=required,
        preferred=preferred,
        sponsorship=random.choices((None, True, False), (7, 1.5 * (job.pay > 80), 1.5))[0] if english else None,
        pay=pay,
        spells=spells,
        raised=opened - 14 if may_rise else None,
    )


def _spells(random: Random) -> tuple[tuple[int, int], ...]:
    opened = int(DAYS * random.random() ** 1.25)  # hiring picks up towards today
    closed = opened - 10 - int(random.gammavariate(2.5, 30))
    if closed > 21 and random.random() < 0.1:
        again = closed - random.randint(8, 20)
        return (opened, closed), (again, again - random.randint(30, 120))
    return ((opened, closed),)


def _skills(job: Job, progress: float, random: Random) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The required and the preferred. `progress` runs from 0, half a year ago, to 1 today."""
    core, rest = job.skills[:2], [skill for skill in job.skills[2:] if skill[0] not in "+-"]
    random.shuffle(rest)
    chances = {"+": 0.05 + 0.7 * progress, "-": 0.6 - 0.55 * progress}
    moving = [skill[1:] for skill in job.skills if random.random() < chances.get(skill[0], 0)]
    cut = random.randint(1, 3)
    return (*core, *rest[:cut], *moving), tuple(rest[cut : cut + 2])


def _employment(level: Level, kind: Kind, random: Random) -> Employment:
    if level is INTERN:
        return "internship"
    kinds: tuple[Employment, ...] = ("full_time", "part_time", "contract", "temporary")
    return random.choices(kinds, (14, 4, 0.5, 1) if kind.hourly else (20, 0.6, 1.4, 0.3))[0]


def _pay(job: Job, country: Country, factor: float, random: Random) -> Pay:
    yearly = country.pay * (max(job.pay * factor, 36) / US_PAY) ** country.spread * random.uniform(0.97, 1.06)
    period: Period = "hour" if KINDS[job.kind].hourly and country.hourly else "month" if country.monthly else "year"
    middle = yearly / {"hour": HOURS_A_YEAR, "month": 12, "year": 1}[period]
    width = random.uniform(0.04, 0.08 if KINDS[job.kind].hourly else 0.14)
    return Pay(_rounded(middle * (1 - width)), _rounded(middle * (1 + width)), country.currency, period)


def _rounded(amount: float) -> float:
    """As an employer would write it: 18.50, 4,300, 72,000, 135,000."""
    step = 0.25 if amount < 200 else 5 * 10 ** floor(log10(amount / 3) - 2)
    step = 1_000 if 30_000 <= amount < 300_000 else 500 if 15_000 <= amount < 30_000 else step
    return round(amount / step) * step
