"""A backup is a ZIP file: `manifest.json`, `secret`, and each zone's SQL dump, compressed with Zstandard."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import BadZipFile, ZipFile

import msgspec
from psycopg.conninfo import make_conninfo

from config.db.server import migration_files
from config.errors import SetupError
from config.services.programs import program
from config.stores import ZONES

FORMAT = 1
MANIFEST, SECRET = "manifest.json", "secret"
DUMPS = {zone: f"{zone}.sql.zst" for zone in ZONES}
_MAX_MANIFEST = 1 << 20


class _Versioned(msgspec.Struct):
    jobcache_backup: int  # the format


class Manifest(_Versioned):
    jobcache_version: str
    created_at: datetime
    demo: bool
    corpus_version: int
    migrations: list[str]


@contextmanager
def open_backup(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Only a backup that is whole, and that this version can restore."""
    try:
        archive = ZipFile(path)
    except OSError as error:
        raise SetupError(f"Cannot read {path}: {error.strerror}.") from None
    except BadZipFile:
        raise SetupError(f"{path} is not a JobCache backup, or has been cut short.") from None
    with archive:
        try:
            manifest = _checked(archive, path)
        except KeyError, BadZipFile, EOFError, RuntimeError, msgspec.DecodeError:
            raise SetupError(f"{path} is not a JobCache backup, or is damaged.") from None
        yield archive, manifest


def _checked(archive: ZipFile, path: Path) -> Manifest:
    newer = SetupError(f"{path} was made by a newer version of JobCache. Upgrade, then restore it.")
    with archive.open(MANIFEST) as member:
        text = member.read(_MAX_MANIFEST)
    if msgspec.json.decode(text, type=_Versioned).jobcache_backup > FORMAT:
        raise newer
    manifest = msgspec.json.decode(text, type=Manifest)
    if set(manifest.migrations) - migration_files().keys():
        raise newer
    if {SECRET, *DUMPS.values()} - set(archive.namelist()) or archive.testzip():
        raise BadZipFile
    return manifest


@contextmanager
def client(name: str, login: dict[str, Any], *flags: str, **pipes: Any) -> Iterator[subprocess.Popen[bytes]]:
    """One of PostgreSQL's programs. Its password is kept off the command line, which anyone can read."""
    where = make_conninfo(**{key: value for key, value in login.items() if key != "password"})
    password = {"PGPASSWORD": login["password"]} if login.get("password") else {}
    command = [str(program(name)), "--no-password", f"--dbname={where}", *flags]
    with TemporaryFile() as errors:
        try:
            with subprocess.Popen(command, env=os.environ | password, stderr=errors, **pipes) as process:
                try:
                    yield process
                except BaseException as error:
                    if not isinstance(error, BrokenPipeError):
                        process.kill()
                    raise
        except BrokenPipeError:  # it stopped reading, and has said why
            process.wait()
        if process.returncode:
            errors.seek(0)
            raise SetupError(f"{name} failed: {errors.read(2000).decode(errors='replace').strip()}")
