"""Any number of varied roles, recombined from the real corpus. A smaller market is the start of a larger one.

A role joins the opening of one ad to the middle and the end of two like ads. Its skills are those read in the three
parts and its title, and its place, employer, pay and date are drawn afresh.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from seam.messages.document import Block
from seam.messages.roles import AdLink, RoleCard, RoleSkill
from seam.messages.vocabulary import Pay
from seam.skills.matcher import Matcher
from seam.tables import Notation
from zones.core.capture.ad_file import AdFile
from zones.core.lexicon.seed import seed_lexicon
from zones.core.packing import pack, unpack
from zones.core.reading.pipeline import read
from zones.core.reading.types import RawAd, Reading
from zones.core.roles.names import slug
from zones.core.search.index.schema import UNSTATED, Life

CORPUS = Path(__file__).parents[2] / "shared/corpus/ads.jsonl.gz"
CHUNK = 2_000  # roles drawn from one seed
ALIKE = 40  # like ads lie this near each other, in the order of language, occupation and title
COMPANIES = 40_000
DAYS = 120
HISTORY = 180  # days for which most boards have been watched
_SUFFIXES = (
    "",
    " Group",
    " International",
    " Services",
    " Partners",
    " Holdings",
    " North",
    " South",
    " East",
    " West",
)
_QUALIFIERS = ("II", "III", "- Growth", "- Operations", "- Enterprise", "(Contract)", "- New Markets", "- Core Team")


class Part(msgspec.Struct, frozen=True):
    text: str
    skills: tuple[RoleSkill, ...]


class Source(msgspec.Struct, frozen=True):
    """A real ad, read and cut up."""

    card: RoleCard  # with the skills of its title alone
    parts: tuple[Part, ...]


class Pool(msgspec.Struct, frozen=True):
    today: date
    sources: list[Source]


class Role(NamedTuple):
    card: RoleCard
    text: str


def corpus_ads(path: Path = CORPUS) -> Iterator[RawAd]:
    with path.open("rb") as file:
        yield from AdFile(file, path.name, Notation(), lambda row: None)


def load_pool(data: Path, corpus: Path = CORPUS) -> Pool:
    """The corpus is read once and kept, so that both engines get the same roles however the readers change."""
    path = data / "pool"
    if not path.exists():
        now, matcher = datetime.now(UTC), Matcher(seed_lexicon())
        sources = [_source(ad, read(ad, matcher=matcher, neighbours={}, seen=now), now) for ad in corpus_ads(corpus)]
        sources.sort(key=lambda s: (s.card.language or "", s.card.occupation or "", s.card.title.lower().split()[::-1]))
        data.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".next").write_bytes(pack(Pool(now.date(), sources)))
        path.with_suffix(".next").replace(path)
    return unpack(path.read_bytes(), Pool)


def chunks(pool: Pool, size: int, *, start: int = 0) -> Iterator[list[Role]]:
    """The roles from `start`, which is a multiple of CHUNK, up to `size`."""
    market = _Market(pool)
    for first in range(start, size, CHUNK):
        random = Random(first)
        yield [market.role(random) for _ in range(min(CHUNK, size - first))]


def closed_chunks(pool: Pool, size: int, *, start: int = 0) -> Iterator[list[Role]]:
    """As `chunks`, but roles that have closed. They have a title and skills, and no text."""
    market = _Market(pool)
    for first in range(start, size, CHUNK):
        random = Random(f"closed {first}")
        yield [market.closed_role(random) for _ in range(min(CHUNK, size - first))]


def days_watched(board: int) -> int:
    """One board in four was added lately."""
    return HISTORY if board % 4 else 1 + board // 4 % 90


def board_of(card: RoleCard) -> int:
    return 1 + zlib.crc32((card.company_id or "").encode()) % COMPANIES


def life_of(card: RoleCard, today: date) -> Life:
    board = board_of(card)
    watched = max(card.posted.toordinal(), today.toordinal() - days_watched(board))
    return Life(board, watched, card.closed.toordinal() if card.closed else UNSTATED, dated=True)


def _source(ad: RawAd, reading: Reading, now: datetime) -> Source:
    document, facts, where = reading.document, reading.facts, reading.places

    def part(start: int, end: int) -> Part:
        named = (m for m in reading.skills.mentions if start <= m.start < end)
        skills = {m.id: RoleSkill(m.id, m.name, m.kind, m.required) for m in named}
        return Part(document.text[start:end].strip(), tuple(skills.values()))

    title, *blocks = document.blocks
    length = len(document.text)
    first, second = sorted(_cut(blocks, length * third // 3, length) for third in (1, 2))
    stated = ("pay", "seniority", "min_years", "employment", "sponsorship", "clearance", "language", "occupation")
    card = RoleCard(
        id="",
        title=" ".join(ad.title.split()),
        company=ad.company,
        summary=reading.skills.summary,
        places=where.places,
        workplace=where.workplace,
        remote_from=where.remote_from,
        skills=part(0, title.end).skills,
        posted=now.date(),
        first_seen=now.date(),
        **{name: getattr(facts, name) for name in stated},
    )
    return Source(card, (part(title.end, first), part(first, second), part(second, length)))


def _cut(blocks: list[Block], near: int, length: int) -> int:
    """The start of a nearby heading, or else of the nearest line."""

    def distance(block: Block) -> float:
        return abs(block.start - near) - (block.kind == "heading") * length / 8

    return min(blocks, key=distance).start if blocks else length


class _Market:
    def __init__(self, pool: Pool) -> None:
        self.sources = pool.sources
        self.days = [pool.today - timedelta(days=age) for age in range(DAYS)]
        self.by_country: dict[str, list[RoleCard]] = defaultdict(list)
        for source in pool.sources:
            self.by_country[_country(source.card)].append(source.card)
        real = sorted({slug(name): name for source in pool.sources if (name := source.card.company)}.values())
        Random(0).shuffle(real)
        names = [name + suffix for suffix in _SUFFIXES for name in real][:COMPANIES]
        self.companies = list({slug(name): name for name in names}.items())

    def role(self, random: Random) -> Role:
        number = random.randrange(len(self.sources))
        lead = self.sources[number]
        low, high = max(number - ALIKE, 0), min(number + ALIKE, len(self.sources))
        parts = [lead.parts[0], *(self.sources[random.randrange(low, high)].parts[n] for n in (1, 2))]
        skills = {skill.id: skill for named in (lead.card.skills, *(part.skills for part in parts)) for skill in named}
        place = random.choice(self.by_country[_country(lead.card)])
        company_id, company = self.companies[int(len(self.companies) * random.random() ** 3)]  # a few hire very many
        role_id, posted = f"{random.getrandbits(64):016x}", self.days[int(DAYS * random.random() ** 2)]
        url = f"https://jobs.example/{company_id}/{role_id}"
        card = replace(
            lead.card,
            id=role_id,
            title=_title(lead.card.title, random),
            company=company,
            company_id=company_id,
            places=place.places,
            workplace=place.workplace,
            remote_from=place.remote_from,
            pay=lead.card.pay and _scaled(lead.card.pay, random.uniform(0.85, 1.15)),
            skills=tuple(skills.values()),
            posted=posted,
            first_seen=posted,
            ads=(AdLink("benchmark", role_id, url, f"{url}/apply", None, True),),
        )
        return Role(card, "\n".join([part.text for part in parts]))

    def closed_role(self, random: Random) -> Role:
        card = self.role(random).card
        closed = self.days[0] - timedelta(days=random.randrange(days_watched(board_of(card))))
        posted = closed - timedelta(days=1 + int(random.gammavariate(2, 15)))
        return Role(replace(card, posted=posted, first_seen=posted, closed=closed), "")


def _country(card: RoleCard) -> str:
    return card.places[0].country if card.places else ""


def _title(title: str, random: Random) -> str:
    """Each real title has one or two variants of its own, which makes about 30,000 titles in all."""
    if random.random() < 0.7:
        return title
    own = zlib.crc32(title.lower().encode())
    return f"{title} {_QUALIFIERS[(own + random.randrange(1 + own // 8 % 2)) % len(_QUALIFIERS)]}"


def real_titles(title: str) -> list[str]:
    """The titles that a role with this one may have been made from."""
    return [title, *(title.removesuffix(f" {qualifier}") for qualifier in _QUALIFIERS)]


def _scaled(pay: Pay, factor: float) -> Pay:
    low, high = (yearly and int(yearly * factor) for yearly in (pay.yearly_min, pay.yearly_max))
    return Pay(round(pay.min * factor), round(pay.max * factor), pay.currency, pay.period, low, high)
