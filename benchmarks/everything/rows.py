"""Runs inside an instance: gives each role of its index the rows that capture and the publisher would have written."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, time
from itertools import batched
from pathlib import Path

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from benchmarks.everything import boards
from benchmarks.everything.homes import BOARDS_WITH_ADS
from benchmarks.market_data import corpus_ads, real_titles
from benchmarks.timing import note
from config.db.bootstrap import migrate_zones
from config.stores import ZONES
from seam.messages.roles import RoleCard
from seam.names import name_key
from zones.core.capture.intake import clean
from zones.core.capture.urls import url_hash
from zones.core.db import CORE, copy_rows
from zones.core.lexicon.mining import mine_if_due
from zones.core.lexicon.queries import current_matcher
from zones.core.packing import pack, unpack
from zones.core.reading.batches import Job, read_batches
from zones.core.reading.pipeline import digest, read_with, text_hash
from zones.core.roles.models import Company, CompanyAlias, Publication, Role
from zones.core.roles.names import BY_OPERATOR
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.index.store import Store

PUBLISHED_AT_ONCE = 500
REVISED = 50  # one ad in this many has an earlier version

RealAd = tuple[str, int, bytes, bytes]  # the title, the text's hash, the packed ad and its packed reading

_STAGING = """
CREATE TEMP TABLE real_ad (number int PRIMARY KEY, text_hash bigint, raw bytea, reading bytea);
CREATE TEMP TABLE drawn (
    id bigint, role_id text, title text, company bigint, board bigint, real int, url_hash bigint, seen date, closed date
)"""
_ADS = """
INSERT INTO core_ad (
    id, board_id, key, title, content_hash, text_hash, url_hash, packed_raw, packed_reading, read_with,
    first_seen, last_seen, revised_at, closed_at, closure, role_id
)
SELECT id, board, role_id, title, id, text_hash, url_hash, raw, reading, %s,
    seen, coalesce(closed, now()), seen, closed, CASE WHEN closed IS NULL THEN '' ELSE 'removed' END, role_id
FROM drawn JOIN real_ad ON number = real"""
_LOG = f"""
INSERT INTO core_publication (number, published_at)
SELECT number, now() - (last - number) * interval '1 minute'
FROM (SELECT max(id) / {PUBLISHED_AT_ONCE} + 1 AS last FROM drawn) log, generate_series(1, last) number;
INSERT INTO core_rolechange (publication_id, role_id, kind, backfill)
SELECT id / {PUBLISHED_AT_ONCE} + 1, role_id, kind, false FROM drawn, unnest(ARRAY['new', 'closed']) kind
WHERE kind = 'new' OR closed IS NOT NULL;
INSERT INTO core_revision (ad_id, packed_raw, packed_reading, replaced_at)
SELECT id, packed_raw, packed_reading, revised_at FROM core_ad WHERE mod(id, {REVISED}) = 0"""
_EMPLOYERS_OF_BOARDS = """
UPDATE core_board SET company_id = largest
FROM (SELECT board, mode() WITHIN GROUP (ORDER BY company) AS largest FROM drawn GROUP BY board) found
WHERE id = board"""


def load(data: str, size: int) -> None:
    store = Store.open(Path(settings.INDEX_DIR))
    index, real = Snapshot(store), real_ads(Path(data))
    today = datetime.combine(date.fromordinal(int(index.numbers["first_seen"].max())), time(12), UTC)
    with transaction.atomic(using=CORE), _bare("core_role", "core_ad", "core_rolechange"):
        _execute(_STAGING)
        used = index.numbers["board"].tolist()
        boards.load(range(1, boards.COUNT + 1) if size > BOARDS_WITH_ADS else sorted(set(used)), today, size)
        _load_roles(index, real)
        note("Roles are in; copying ads")
        _execute(_ADS, [read_with(current_matcher())])
        _execute(_LOG)
        _execute(_EMPLOYERS_OF_BOARDS)
        note("Ads are in; making indexes")
    for table in ("core_ad", "core_board", "core_company"):
        _execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
    _execute("VACUUM (ANALYZE, PROCESS_TOAST false)")
    last = Publication.objects.latest("number")
    store.manifest.version, store.manifest.published_at = last.number, last.published_at
    store.commit()
    mine_if_due(now=timezone.now())


def remake_edges() -> None:
    """Empty, and as their migrations now have them."""
    for zone in set(ZONES) - {CORE}:
        with connections[zone].cursor() as cursor:
            cursor.execute(f"DROP TABLE {', '.join(connections[zone].introspection.table_names())} CASCADE")
    migrate_zones()


def real_ads(data: Path) -> list[RealAd]:
    """Reading the corpus takes a minute, so all sizes share the readings for as long as the readers stay the same."""
    matcher = current_matcher()
    path = data / "everything" / f"readings-{digest(read_with(matcher)):x}"
    if not path.exists():
        now = timezone.now()
        batches = ((ads, [Job(ad, {}, now, None) for ad in ads]) for ads in batched(map(clean, corpus_ads()), 500))
        real = [
            (" ".join(ad.title.split()), text_hash(ad), done.packed_raw, done.packed_reading)
            for ads, read in read_batches(batches, matcher)
            for ad, done in zip(ads, read, strict=True)
        ]
        for outdated in path.parent.glob("readings-*"):
            outdated.unlink()
        path.with_suffix(".next").write_bytes(pack(real))
        path.with_suffix(".next").replace(path)
    return unpack(path.read_bytes(), list[RealAd])


def _load_roles(index: Snapshot, real: list[RealAd]) -> None:
    _copy("real_ad", ((number, *ad[1:]) for number, ad in enumerate(real)))
    by_title = {ad[0]: number for number, ad in enumerate(real)}
    shortest = min(range(len(real)), key=lambda number: len(real[number][3]))
    companies: dict[str | None, tuple[int, str]] = {}
    ends, cards = [0, *index.store.array("card_ends", "int64").tolist()], index.store.reader("cards")
    for rows in batched(range(index.size), 10_000):
        roles, drawn = [], []
        for row in rows:
            card = unpack(packed := cards.read(ends[row], ends[row + 1]), RoleCard)
            company = companies.setdefault(card.company_id, (len(companies) + 1, card.company or ""))[0]
            like = next((by_title[title] for title in real_titles(card.title) if title in by_title), row % len(real))
            like = shortest if card.closed else like  # which saves a fifth of the disk
            ad, board, address = row + 1, int(index.numbers["board"][row]), url_hash(card.ads[0].url)
            roles.append((card.id, card.title, company, packed, ad, ad // PUBLISHED_AT_ONCE + 1))
            drawn.append((ad, card.id, card.title, company, board, like, address, card.first_seen, card.closed))
        copy_rows(Role, ("id", "title", "company_id", "packed_card", "lead_ad_id", "first_publication"), roles)
        _copy("drawn", iter(drawn))
    _execute("ANALYZE real_ad, drawn")
    # No imported ad may rename one, since its roles would then be published again from ads that are not theirs.
    settled = ((*named, slug, BY_OPERATOR) for slug, named in companies.items())
    copy_rows(Company, ("id", "name", "slug", "name_rank"), settled)
    aliases = {name_key(name): (name, number) for number, name in companies.values()}
    copy_rows(CompanyAlias, ("key", "name", "company_id"), ((key, *alias) for key, alias in aliases.items()))


@contextmanager
def _bare(*tables: str) -> Iterator[None]:
    """Empty these tables, and let them be filled with no foreign key to check and no plain index to keep up."""
    keys = _execute(
        "SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'"
    )
    indexes = _execute(
        "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index"
        " WHERE indrelid::regclass::text = ANY(%s) AND NOT indisprimary",
        [list(tables)],
    )
    for table, name, _ in keys:
        _execute(f'ALTER TABLE {table} DROP CONSTRAINT "{name}"')
    for name, _ in indexes:
        _execute(f"DROP INDEX {name}")
    _execute(f"TRUNCATE {', '.join(tables)}")
    yield
    for _, definition in indexes:
        _execute(definition)
    for table, name, definition in keys:
        _execute(f'ALTER TABLE {table} ADD CONSTRAINT "{name}" {definition}')


def _copy(table: str, rows: Iterator[tuple[object, ...]]) -> None:
    with connections[CORE].cursor() as cursor, cursor.copy(f"COPY {table} FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)


def _execute(statement: str, parameters: list[object] | None = None) -> list[tuple[str, ...]]:
    with connections[CORE].cursor() as cursor:
        cursor.execute(statement, parameters)
        return list(cursor.fetchall()) if cursor.description else []
