"""Creates each zone's database and role, and migrates. One query when there is nothing to do."""

from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import psycopg
from psycopg import sql

from config.errors import SetupError
from config.home import derive
from config.stores import ZONE_OF_ALIAS, ZONES, Stores

_ZONES_FOLDER = Path(__file__).parents[2] / "zones"
_LOCK = 0x6A6F6273


def migrate_zones() -> None:
    import django
    from django.core.management import call_command
    from django.db import connections

    django.setup()
    for zone in ZONES:
        call_command("migrate", database=zone, interactive=False, verbosity=0, skip_checks=True)
    connections.close_all()


def bootstrap(stores: Stores, migrate: Callable[[], object] = migrate_zones) -> None:
    stamp = _stamp(stores)
    with _connect_as_admin(stores) as admin:
        admin.execute("SELECT pg_advisory_lock(%s)", [_LOCK])
        current = admin.execute(
            "SELECT count(*) FROM pg_database WHERE datname = ANY(%s) AND shobj_description(oid, 'pg_database') = %s",
            [[stores.database(zone) for zone in ZONES], stamp],
        ).fetchone()
        if current == (len(ZONES),):
            return
        try:
            _create_all(admin, stores)
        except psycopg.Error as error:
            raise SetupError(
                f"Cannot set up the databases: {error}\n"
                "The server needs pgvector, and the account in DATABASE_URL must be able to create "
                "databases, roles and extensions."
            ) from None
        migrate()
        for zone in ZONES:
            _run(admin, "COMMENT ON DATABASE {} IS {}", stores.database(zone), sql.Literal(stamp))


def _stamp(stores: Stores) -> str:
    """Changes whenever the schema, the grants or the passwords would."""
    sources = [Path(__file__), *sorted(_ZONES_FOLDER.glob("*/migrations/[0-9]*.py"))]
    schema = version("Django") + "".join(path.read_text() for path in sources)
    return f"JobCache {derive(stores.login('core')['password'], schema)[:16]}"


def _connect_as_admin(stores: Stores, **overrides: str) -> psycopg.Connection:
    try:
        return psycopg.connect(**{"connect_timeout": 10, **stores.admin, **overrides}, autocommit=True)
    except psycopg.OperationalError as error:
        cure = "Check DATABASE_URL." if stores.external_database else f"See {stores.home.logs / 'postgres.log'}."
        raise SetupError(f"Cannot connect to PostgreSQL: {str(error).splitlines()[0]}\n{cure}") from None


def _create_all(admin: psycopg.Connection, stores: Stores) -> None:
    for alias in ZONE_OF_ALIAS:
        _create_role(admin, stores.role(alias), stores.login(alias)["password"])
    for zone in ZONES:
        _create_database(admin, stores.database(zone), owner=stores.role(zone))
    owner, reader = stores.role("core"), stores.role("core_read")
    with _connect_as_admin(stores, dbname=stores.database("core")) as core:
        _run(core, "CREATE EXTENSION IF NOT EXISTS vector")
        _run(core, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        _run(core, "GRANT ALL ON SCHEMA public TO {}", owner)
        _run(core, "GRANT CONNECT ON DATABASE {} TO {}", stores.database("core"), reader)
        _run(core, "ALTER DEFAULT PRIVILEGES FOR ROLE {} GRANT SELECT ON TABLES TO {}", owner, reader)


def _create_role(admin: psycopg.Connection, name: str, password: str) -> None:
    if not admin.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [name]).fetchall():
        _run(admin, "CREATE ROLE {}", name)
        # On a managed server the account is no superuser, and may give a database only to a role that it holds.
        _run(admin, "GRANT {} TO CURRENT_USER", name)
    verifier = admin.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256").decode()
    _run(admin, "ALTER ROLE {} LOGIN PASSWORD {}", name, sql.Literal(verifier))


def _create_database(admin: psycopg.Connection, name: str, owner: str) -> None:
    if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchall():
        _run(admin, "CREATE DATABASE {} OWNER {} TEMPLATE template0 ENCODING 'UTF8'", name, owner)
    _run(admin, "REVOKE ALL ON DATABASE {} FROM PUBLIC", name)


def _run(connection: psycopg.Connection, statement: str, *parts: str | sql.Literal) -> None:
    quoted = (sql.Identifier(part) if isinstance(part, str) else part for part in parts)
    connection.execute(sql.SQL(statement).format(*quoted))


if __name__ == "__main__":
    migrate_zones()
