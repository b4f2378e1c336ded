"""Restoring into an empty home. Until it is whole the databases are stamped, so that nothing runs on half of it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
from itertools import islice
from pathlib import Path
from subprocess import DEVNULL, PIPE
from zipfile import ZipFile

import psycopg
from zstandard import ZstdDecompressor

from config.backups.archive import DUMPS, SECRET, Manifest, client, open_backup
from config.db import server
from config.db.bootstrap import current_stamp, migrate_zones
from config.environment import secret
from config.errors import SetupError
from config.services.lease import Services
from config.stores import ZONES, Stores

_PREAMBLE = 30  # lines of a dump, which hold its settings
_SINCE_17 = b"SET transaction_timeout = 0;\n"  # an older server refuses it


@contextmanager
def restored(path: Path) -> Iterator[Manifest]:
    """The servers run on the restored data until the block ends."""
    with open_backup(path) as (archive, manifest):
        _adopt_secret(Stores.from_environment(), archive.read(SECRET).decode(), manifest, path)
        stores = Stores.from_environment()
        with Services(stores).running():
            with server.connect(stores) as admin:
                admin.execute("SELECT pg_advisory_lock(%s)", [server.SCHEMA_LOCK])
                _make_room(admin, stores)
                for zone in ZONES:
                    _load(stores, zone, archive)
                migrate_zones()
                server.set_stamps(admin, stores, current_stamp(stores))
            yield manifest


def _adopt_secret(stores: Stores, saved: str, manifest: Manifest, path: Path) -> None:
    if manifest.demo != stores.home.demo:
        cure = "is of the demo. Set" if manifest.demo else "is of real data. Unset"
        raise SetupError(f"{path} {cure} JOBCACHE_DEMO=1 to restore it.")
    if secret("JOBCACHE_SECRET") not in ("", saved):
        raise SetupError(
            "JOBCACHE_SECRET is not the backup's, so the links in emails already sent would stop working. "
            f"Set it to what this prints: unzip -p {path} {SECRET}"
        )
    if stores.home.secret == saved:
        return
    if stores.postgres_data.exists():  # its password comes from the secret
        raise _not_empty(stores, embedded=True)
    if stores.external_database:
        with server.connect(stores) as admin:
            _require_no_data(admin, stores)
    stores.home.prepare()
    stores.home.replace_secret(saved)


def _not_empty(stores: Stores, *, embedded: bool) -> SetupError:
    if embedded:
        cure = "Set JOBCACHE_HOME to a new folder, or move this one away."
        return SetupError(f"{stores.home.path} is not empty, and nothing was changed. {cure}")
    names = ", ".join(map(stores.database, ZONES))
    cure = f"Name another database in DATABASE_URL, or drop {names}."
    return SetupError(f"The server in DATABASE_URL is not empty, and nothing was changed. {cure}")


def _require_no_data(admin: psycopg.Connection, stores: Stores) -> None:
    """A database with no tables may have been made by hand, to give it pgvector."""
    for zone, stamp in server.stamps(admin, stores).items():
        with server.connect(stores, zone) as database:
            tables = database.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchall()
        if tables and stamp != server.RESTORING:
            raise _not_empty(stores, embedded=not stores.external_database)


def _make_room(admin: psycopg.Connection, stores: Stores) -> None:
    _require_no_data(admin, stores)
    for zone, stamp in server.stamps(admin, stores).items():
        if stamp == server.RESTORING:
            server.run(admin, "DROP DATABASE {} WITH (FORCE)", stores.database(zone))
    server.create_databases(admin, stores)
    server.set_stamps(admin, stores, server.RESTORING)


def _load(stores: Stores, zone: str, archive: ZipFile) -> None:
    """As the zone's own role, which then owns what it would own after migrating."""
    flags = ("--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--set=VERBOSITY=terse", "--single-transaction")
    with (
        archive.open(DUMPS[zone]) as member,
        BufferedReader(ZstdDecompressor().stream_reader(member)) as dump,
        client("psql", stores.login(zone), *flags, "--file=-", stdin=PIPE, stdout=DEVNULL) as psql,
    ):
        assert psql.stdin
        psql.stdin.writelines(line for line in islice(dump, _PREAMBLE) if line != _SINCE_17)
        shutil.copyfileobj(dump, psql.stdin)
        psql.stdin.write(b"SET client_min_messages = error; ANALYZE;\n")  # a dump has no statistics
