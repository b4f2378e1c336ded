"""Creates each zone's database and role, and migrates. One query when there is nothing to do."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from config.db import server
from config.errors import SetupError
from config.home import derive
from config.stores import ZONES, Stores


def migrate_zones() -> None:
    import django
    from django.core.management import call_command
    from django.db import connections

    django.setup()
    for zone in ZONES:
        call_command("migrate", database=zone, interactive=False, verbosity=0, skip_checks=True)
    connections.close_all()


def bootstrap(stores: Stores, migrate: Callable[[], object] = migrate_zones) -> None:
    """Of several hosts that start at once, one does the work while the others wait."""
    stamp = current_stamp(stores)
    current = dict.fromkeys(ZONES, stamp)
    with server.connect(stores) as admin:
        if server.stamps(admin, stores) == current:
            return
        admin.execute("SELECT pg_advisory_lock(%s)", [server.SCHEMA_LOCK])
        found = server.stamps(admin, stores)
        if found == current:
            return
        if server.RESTORING in found.values():
            raise SetupError("A restore into these databases did not finish. Run `jobcache restore` again.")
        if found.get("core") and _is_upgrade(stores) and not stores.home.demo:
            _back_up(stores, found["core"])
        server.create_databases(admin, stores)
        migrate()
        server.set_stamps(admin, stores, stamp)


def current_stamp(stores: Stores) -> str:
    """Changes whenever the schema, the grants or the passwords would."""
    schema = "".join(path.read_text() for path in (Path(server.__file__), *server.migration_files().values()))
    return f"JobCache {derive(stores.login('core')['password'], schema)[:16]}"


def _is_upgrade(stores: Stores) -> bool:
    with server.connect(stores, "core") as core:  # Django records every app's migrations in every database
        applied: set[str] = set()
        with suppress(psycopg.errors.UndefinedTable):
            applied = server.applied_migrations(core)
    known = server.migration_files().keys()
    if applied - known:
        raise SetupError(
            "These databases belong to a newer version of JobCache. "
            "Upgrade it here too, or restore the backup made before that upgrade."
        )
    return bool(known - applied)


def _back_up(stores: Stores, stamp: str) -> None:
    """A migration that fails is tried at every start, and must neither fill the disk nor replace the good copy."""
    from config.backups.saving import write_backup

    path = stores.home.path / "backups" / f"before-upgrade-{datetime.now(UTC):%Y-%m-%d}-{stamp[-8:]}.zip"
    if not path.exists():
        print(f"Backing up to {path} before upgrading the databases…", file=sys.stderr)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_backup(stores, path)


if __name__ == "__main__":
    migrate_zones()
