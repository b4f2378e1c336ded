"""Backing up while everything runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import NamedTemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

import msgspec
import psycopg
from zstandard import ZstdCompressor

from config.backups.archive import DUMPS, FORMAT, MANIFEST, SECRET, Manifest, client
from config.db import server
from config.errors import SetupError
from config.services.lease import Services
from config.stores import ZONES, Stores


class _View(NamedTuple):
    """A database as it was at one moment."""

    connection: psycopg.Connection
    snapshot: str


def back_up(stores: Stores, path: Path) -> Manifest:
    """The databases as they are: nothing is migrated first."""
    nothing = SetupError(f"There is nothing to back up in {stores.home.path}. Check JOBCACHE_HOME and DATABASE_URL.")
    if not stores.has_database:
        raise nothing
    with Services(stores).running(), server.connect(stores) as admin:
        admin.execute("SELECT pg_advisory_lock_shared(%s)", [server.SCHEMA_LOCK])
        if server.stamps(admin, stores).get("core", "") in ("", server.RESTORING):
            raise nothing
        return write_backup(stores, path)


def write_backup(stores: Stores, path: Path) -> Manifest:
    try:
        with _whole_file(path) as file, ZipFile(file, "w") as archive, _one_moment(stores) as views:
            manifest = _describe(stores, views["core"].connection)
            archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
            archive.writestr(SECRET, stores.home.shared_secret)
            for zone, view in views.items():
                with archive.open(DUMPS[zone], "w", force_zip64=True) as member:
                    _dump(stores, zone, view.snapshot, member)
    except OSError as error:
        raise SetupError(f"Cannot write {path}: {error.strerror}.") from None
    except psycopg.Error as error:
        raise SetupError(f"The backup failed, and no file was written: {error}") from None
    return manifest


@contextmanager
def _whole_file(path: Path) -> Iterator[IO[bytes]]:
    """Private from its first byte, and under its name only once it is all on disk."""
    if path.exists() and not _is_backup(path):
        raise SetupError(f"{path} exists and is no backup, so it is left alone. Name a new file.")
    with NamedTemporaryFile(dir=path.parent, prefix=".jobcache-", suffix=".part", delete=False) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)


def _is_backup(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(100)
    return not head or b"jobcache_backup" in head  # the manifest comes first; `mktemp` leaves an empty file


@contextmanager
def _one_moment(stores: Stores) -> Iterator[dict[str, _View]]:
    """No snapshot spans databases, so the slow lane stands still for the milliseconds that taking them all needs.

    Accepting, erasing and recommending each lock a participant's row. While none can, Core holds every fact and
    erasure that an edge has seen confirmed, and none that the edge has yet to write. Core's snapshot comes last, so
    its log reaches as far as any edge's cursor.
    """
    with ExitStack() as stack:
        connections = {zone: stack.enter_context(server.connect(stores, zone)) for zone in ZONES}
        with server.connect(stores, "core") as lane, lane.transaction():
            lane.execute("LOCK TABLE core_participant, core_interest IN EXCLUSIVE MODE")
            views = {zone: _view(connections[zone]) for zone in sorted(ZONES, key=lambda zone: zone == "core")}
        yield views


def _view(connection: psycopg.Connection) -> _View:
    connection.execute("SET idle_in_transaction_session_timeout = 0")
    connection.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    return _View(connection, _value(connection, "SELECT pg_export_snapshot()"))


def _value(connection: psycopg.Connection, query: str) -> Any:
    return connection.execute(query).fetchall()[0][0]


def _describe(stores: Stores, core: psycopg.Connection) -> Manifest:
    return Manifest(
        jobcache_backup=FORMAT,
        jobcache_version=version("jobcache"),
        created_at=datetime.now(UTC).replace(microsecond=0),
        demo=stores.home.demo,
        corpus_version=_value(core, "SELECT coalesce(max(number), 0) FROM core_publication"),
        migrations=sorted(server.applied_migrations(core)),
    )


def _dump(stores: Stores, zone: str, snapshot: str, target: IO[bytes]) -> None:
    """With no owners or grants, so that it restores under any server's role names."""
    flags = (f"--snapshot={snapshot}", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces")
    login = stores.admin | {"dbname": stores.database(zone)}
    with client("pg_dump", login, *flags, stdin=DEVNULL, stdout=PIPE) as dump:
        assert dump.stdout
        ZstdCompressor(level=3).copy_stream(dump.stdout, target)
