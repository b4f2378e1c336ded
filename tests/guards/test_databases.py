"""The walls between the zones' databases, on a server set up by the real bootstrap."""

from itertools import product

import psycopg
import pytest
from django.contrib.auth.models import User
from django.core.exceptions import ImproperlyConfigured
from django.db import ProgrammingError, connections, transaction

from config.stores import ZONE_OF_ALIAS, ZONES


@pytest.mark.parametrize(("alias", "zone"), list(product(ZONE_OF_ALIAS, ZONES)))
def test_a_role_opens_its_own_zones_database_and_no_other(databases, alias, zone):
    login = databases.login(alias) | {"dbname": databases.database(zone)}
    if ZONE_OF_ALIAS[alias] == zone:
        with psycopg.connect(**login) as connection:
            assert connection.execute("SELECT current_user").fetchone() == (databases.role(alias),)
    else:
        with pytest.raises(psycopg.OperationalError, match="permission denied for database"):
            psycopg.connect(**login)


@pytest.mark.parametrize("user", ["postgres", "jobcache_core"])
def test_one_zones_password_opens_no_other_account(databases, user):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(**databases.login("jobcache_app") | {"user": user, "dbname": databases.database("core")})


@pytest.mark.parametrize(
    "statement",
    [
        "INSERT INTO auth_group (name) VALUES ('x')",
        "UPDATE auth_user SET is_superuser = true",
        "DELETE FROM auth_user",
        "TRUNCATE auth_user CASCADE",
        "CREATE TABLE mine (id int)",
        "CREATE TEMPORARY TABLE mine (id int)",
        "SET ROLE jobcache_core",
    ],
)
def test_cores_read_role_reads_but_cannot_write(databases, statement):
    User.objects.create(username="ada")
    assert User.objects.using("core_read").count() == 1
    with connections["core_read"].cursor() as cursor, pytest.raises(ProgrammingError, match="permission denied"):
        cursor.execute(statement)


def test_a_transaction_must_name_its_database(databases):
    with transaction.atomic(using="core"):
        User.objects.create(username="ada")
    with pytest.raises(ImproperlyConfigured), transaction.atomic():
        pass


def test_operator_accounts_are_in_cores_database_alone(databases):
    assert [zone for zone in ZONES if "auth_user" in connections[zone].introspection.table_names()] == ["core"]


def test_core_can_store_vectors(databases):
    with connections["core_read"].cursor() as cursor:
        cursor.execute("SELECT '[0,3]'::vector <-> '[4,0]'")
        assert cursor.fetchone() == (5,)
