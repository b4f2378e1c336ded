"""An opening's ads, as its employer would write them."""

from collections.abc import Iterable, Sequence
from datetime import date
from html import escape
from itertools import batched
from random import Random

from seam.messages.vocabulary import Pay
from zones.core.demo.content import Wording
from zones.core.demo.market import Opening
from zones.core.reading.types import RawAd

SOURCE = "demo"


def write_ads(opening: Opening, wording: Wording, *, spell: int, posted: date, pay: Pay | None) -> list[RawAd]:
    """An ad for each of its cities."""
    description = _description(opening, wording, pay)
    site = opening.employer.name.lower().replace(" ", "-")
    ads = []
    for place, city in enumerate(opening.cities or ("Remote",)):
        source_id = f"{1000 + opening.number}{spell}{place}"
        ad = RawAd(
            title=opening.title,
            company=opening.employer.name,
            description=description,
            source=SOURCE,
            source_id=source_id,
            url=f"https://{site}.example/jobs/{source_id}",
            location=", ".join(dict.fromkeys((city, opening.country.name))),
            published_at=posted.isoformat(),
            employment_type=opening.employment.replace("_", "-"),
            workplace=opening.workplace,
        )
        ads.append(ad)
    return ads


def _description(opening: Opening, wording: Wording, pay: Pay | None) -> str:
    random = Random(opening.number)  # so that a repost or a rise in pay leaves the other words as they were
    job, employer = opening.job, opening.employer
    words = {
        "title": opening.title,
        "a": "an" if opening.title.startswith(("A", "E", "I", "O", "HR", "HV", "iOS")) else "a",
        "aim": job.aim,
        "employer": employer.name,
        "about": employer.about,
        "size": random.randint(4, 14),
        "years": opening.years,
        "country": ("the " if opening.country.code in ("US", "GB", "NL") else "") + opening.country.name,
    }

    def say(*choices: str) -> str:
        return random.choice(choices).format_map(words)

    def asking(phrases: Sequence[str], skills: Sequence[str]) -> list[str]:
        pairs = [f" {wording.conjunction} ".join(pair) for pair in batched(skills, 2)]
        start = random.randrange(len(phrases))
        return [phrases[(start + n) % len(phrases)].format(skills=pair) for n, pair in enumerate(pairs)]

    visas = {True: wording.sponsors, False: wording.does_not_sponsor, None: ""}[opening.sponsorship]
    experience = say(*(wording.years if opening.years else wording.beginner))
    sections = {
        "job": _paragraph(say(*wording.openings), say(*wording.teams), say(wording.workplaces[opening.workplace])),
        "duties": _list([job.duties[0], *random.sample(job.duties[1:], 3)]),
        "needs": _list([job.credential, experience, *asking(wording.needs, opening.required), say(*wording.soft)]),
        "extras": _list(asking(wording.extras, opening.preferred)),
        "offer": _paragraph(_pay(pay, opening, wording), visas) + _list(random.sample(wording.benefits, 3)),
        "employer": _paragraph(say(wording.about), say(wording.notice)),
    }
    return "".join(f"<h2>{escape(say(*wording.headings[name]))}</h2>{body}" for name, body in sections.items() if body)


def _pay(pay: Pay | None, opening: Opening, wording: Wording) -> str:
    if pay is None or pay.period is None:
        return ""
    figures = (f"{amount:,.{2 if pay.period == 'hour' else 0}f}" for amount in (pay.min, pay.max))
    low, high = ((wording.money or opening.country.money).format(f.replace(",", wording.thousands)) for f in figures)
    return wording.pay.format(low=low, high=high, period=wording.periods[pay.period])


def _paragraph(*sentences: str) -> str:
    text = " ".join(filter(None, sentences))
    return text and f"<p>{escape(text)}</p>"


def _list(items: Iterable[str]) -> str:
    rows = "".join(f"<li>{escape(item)}</li>" for item in items if item)
    return rows and f"<ul>{rows}</ul>"
