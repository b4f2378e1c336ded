"""Fixtures for every test. Postgres, Redis and Chromium are real, and start only when a test asks for them."""

import os
import shutil
import socket
import tempfile
from pathlib import Path

import django
import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.stores import ZONES, Stores
from tests.instance import Instance

# Bound but never listening: a mirror that refuses every connection, so no test can reach a job site.
CLOSED = socket.socket()
CLOSED.bind(("127.0.0.1", 0))

# Before settings are read: a home of this run's own, whatever the developer's shell says.
HOME = Path(tempfile.mkdtemp(prefix="jobcache-test-"))
for name in ("DATABASE_URL", "REDIS_URL", "JOBCACHE_DEMO", "JOBCACHE_BASE_URL"):
    os.environ.pop(name, None)
for name in ("JOBCACHE_SECRET", "JOBCACHE_TRUSTED_PROXIES", "JOBCACHE_METRICS_TOKEN"):
    os.environ.pop(name, None)
os.environ.update(
    DJANGO_SETTINGS_MODULE="config.settings",
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright keeps an event loop in the tests' thread
    JOBCACHE_HOME=str(HOME),
    JOBCACHE_MODEL="off",
    JOBCACHE_FETCH_VIA=f"http://127.0.0.1:{CLOSED.getsockname()[1]}",
)
STORES = Stores.from_environment()
STORES.home.prepare()
django.setup()

hypothesis_settings.register_profile(
    "quick", max_examples=50, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
hypothesis_settings.register_profile("thorough", hypothesis_settings.get_profile("quick"), max_examples=2000)
hypothesis_settings.load_profile("quick")

# DELETE, because TRUNCATE costs milliseconds a table. Django's foreign keys are deferred, so any order will do.
EMPTY_TABLES = """
DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public'
        AND tablename NOT IN ('django_migrations', 'django_content_type', 'auth_permission')
    LOOP EXECUTE format('DELETE FROM %I', name); END LOOP;
END $$
"""


def pytest_xdist_setupnodes():
    """A worker that inherited this would read the settings before it has a home of its own."""
    del os.environ["DJANGO_SETTINGS_MODULE"]


def pytest_unconfigure():
    CLOSED.close()
    shutil.rmtree(HOME, ignore_errors=True)


@pytest.fixture(scope="session")
def shared():
    """The folder of real ads and labelled sets beside the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def django_db_setup(django_db_blocker):
    """In place of Django's test databases: ones made by the real bootstrap, with the real roles and grants."""
    from config.db.bootstrap import bootstrap
    from config.services.lease import Services

    with Services(STORES, durable=False).running():
        with django_db_blocker.unblock():
            bootstrap(STORES)
        yield STORES


@pytest.fixture
def databases(django_db_setup, django_db_blocker, settings, tmp_path_factory):
    """Every alias, with real commits, an empty index folder and an empty Redis. Rows are deleted afterwards."""
    import redis
    from django.core.cache import cache
    from django.db import connections

    settings.INDEX_DIR = tmp_path_factory.mktemp("index")
    settings.HAS_DATABASE = True
    with django_db_blocker.unblock():
        yield django_db_setup
        for connection in connections.all(initialized_only=True):
            if connection.connection is not None and (connection.errors_occurred or not connection.is_usable()):
                connection.close()
        for zone in ZONES:
            with connections[zone].cursor() as cursor:
                cursor.execute(EMPTY_TABLES)
    cache.clear()
    with redis.Redis.from_url(STORES.redis_url) as server:
        server.flushall()


@pytest.fixture
def db(databases):
    """pytest-django's own would open the `default` alias, which is empty."""


@pytest.fixture
def transactional_db(databases):
    """What `live_server` asks for."""


@pytest.fixture
def instance(tmp_path):
    """A fresh home for the real command: `instance.run("import_ads", file)`, `instance.up()`, `instance.url`."""
    fresh = Instance(tmp_path)
    yield fresh
    fresh.stop()


@pytest.fixture(scope="module")
def browser():
    """Chromium. It closes with the module, since its event loop would stop later tests from running one."""
    from playwright.sync_api import sync_playwright

    names = (
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    )
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab with no cookies. An uncaught JavaScript error fails the test."""
    context = browser.new_context()
    context.set_default_timeout(20_000)
    tab = context.new_page()
    errors = []
    tab.on("pageerror", lambda error: errors.append(str(error)))
    yield tab
    context.close()
    assert errors == []
