"""The PostgreSQL server, as the account that creates databases sees it."""

from importlib.util import find_spec
from pathlib import Path

import psycopg
from psycopg import sql

from config.errors import SetupError
from config.stores import ZONE_OF_ALIAS, ZONES, Stores

SCHEMA_LOCK = 0x6A6F6273  # held to migrate or restore, and shared to back up
RESTORING = "JobCache restoring"  # a database's stamp until a restore is whole
_DJANGO_APPS = ("admin", "auth", "contenttypes", "sessions")


def connect(stores: Stores, zone: str = "") -> psycopg.Connection:
    where = {"dbname": stores.database(zone)} if zone else {}
    try:
        return psycopg.connect(**{"connect_timeout": 10, **stores.admin, **where}, autocommit=True)
    except psycopg.OperationalError as error:
        cure = "Check DATABASE_URL." if stores.external_database else f"See {stores.home.logs / 'postgres.log'}."
        raise SetupError(f"Cannot connect to PostgreSQL: {str(error).splitlines()[0]}\n{cure}") from None


def stamps(admin: psycopg.Connection, stores: Stores) -> dict[str, str]:
    """Of each zone whose database exists. One that has never been set up to the end has an empty stamp."""
    zones = {stores.database(zone): zone for zone in ZONES}
    query = "SELECT datname, shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = ANY(%s)"
    return {zones[name]: stamp or "" for name, stamp in admin.execute(query, [list(zones)])}


def set_stamps(admin: psycopg.Connection, stores: Stores, stamp: str) -> None:
    with admin.transaction():
        for zone in ZONES:
            run(admin, "COMMENT ON DATABASE {} IS {}", stores.database(zone), sql.Literal(stamp))


def migration_files() -> dict[str, Path]:
    """This version's migrations by "app.name", found without loading Django."""
    django = find_spec("django")
    assert django and django.origin
    apps = [Path(django.origin).parent / "contrib" / app for app in _DJANGO_APPS]
    apps += [Path(__file__).parents[2] / "zones" / zone for zone in ZONES]
    return {f"{app.name}.{path.stem}": path for app in apps for path in sorted(app.glob("migrations/[0-9]*.py"))}


def applied_migrations(connection: psycopg.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT app || '.' || name FROM django_migrations")}


def create_databases(admin: psycopg.Connection, stores: Stores) -> None:
    try:
        _create_all(admin, stores)
    except psycopg.Error as error:
        raise SetupError(
            f"Cannot set up the databases: {error}\n"
            "The server needs pgvector, and the account in DATABASE_URL must be able to create "
            "databases, roles and extensions."
        ) from None


def _create_all(admin: psycopg.Connection, stores: Stores) -> None:
    for alias in ZONE_OF_ALIAS:
        _create_role(admin, stores.role(alias), stores.login(alias)["password"])
    for zone in ZONES:
        _create_database(admin, stores.database(zone), owner=stores.role(zone))
    owner, reader = stores.role("core"), stores.role("core_read")
    with connect(stores, "core") as core:
        run(core, "CREATE EXTENSION IF NOT EXISTS vector")
        run(core, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
        run(core, "GRANT ALL ON SCHEMA public TO {}", owner)
        run(core, "GRANT CONNECT ON DATABASE {} TO {}", stores.database("core"), reader)
        run(core, "ALTER DEFAULT PRIVILEGES FOR ROLE {} GRANT SELECT ON TABLES TO {}", owner, reader)


def _create_role(admin: psycopg.Connection, name: str, password: str) -> None:
    if not admin.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [name]).fetchall():
        run(admin, "CREATE ROLE {}", name)
        # On a managed server the account is no superuser, and may give a database only to a role that it holds.
        run(admin, "GRANT {} TO CURRENT_USER", name)
    verifier = admin.pgconn.encrypt_password(password.encode(), name.encode(), b"scram-sha-256").decode()
    run(admin, "ALTER ROLE {} LOGIN PASSWORD {}", name, sql.Literal(verifier))


def _create_database(admin: psycopg.Connection, name: str, owner: str) -> None:
    if not admin.execute("SELECT 1 FROM pg_database WHERE datname = %s", [name]).fetchall():
        run(admin, "CREATE DATABASE {} OWNER {} TEMPLATE template0 ENCODING 'UTF8'", name, owner)
    run(admin, "REVOKE ALL ON DATABASE {} FROM PUBLIC", name)


def run(connection: psycopg.Connection, statement: str, *parts: str | sql.Literal) -> None:
    quoted = (sql.Identifier(part) if isinstance(part, str) else part for part in parts)
    connection.execute(sql.SQL(statement).format(*quoted))
