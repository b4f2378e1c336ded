import ssl

from kombu import Connection

from config.home import Home
from config.stores import Stores


def test_a_homes_secret_is_private_and_lasts(tmp_path):
    first, second = Home(tmp_path / "home"), Home(tmp_path / "home")
    assert first.secret != second.secret
    first.prepare()
    second.prepare()
    assert first.secret == second.secret == Home(tmp_path / "home").secret
    assert [path.name for path in first.path.iterdir() if path.stat().st_mode & 0o077] == []


def test_a_deep_home_still_has_a_socket_path_that_fits(tmp_path):
    stores = Stores(Home(tmp_path / ("deep" * 30)))
    assert len(bytes(stores.postgres_sockets / ".s.PGSQL.5432")) <= 103


def test_the_demo_has_its_own_folder_and_never_uses_real_servers(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://db.example/jobs")
    real = Stores.from_environment()
    monkeypatch.setenv("JOBCACHE_DEMO", "1")
    demo = Stores.from_environment()
    assert (real.admin["host"], demo.admin["host"]) == ("db.example", str(demo.postgres_sockets))
    assert demo.home.path == real.home.path / "demo"


def test_hosts_that_share_a_database_url_share_passwords_but_zones_do_not(tmp_path):
    one, other = (Stores(Home(tmp_path / name), "postgresql://admin:secret@db.example/jobs") for name in "ab")
    assert one.login("core") == other.login("core")
    assert len({"secret", one.login("core")["password"], one.login("core_read")["password"]}) == 3


def test_celery_gets_a_socket_address_in_its_own_spelling(tmp_path):
    stores = Stores(Home(tmp_path), external_redis="unix:///run/redis.sock?db=2")
    assert stores.broker_url == "redis+socket:///run/redis.sock?virtual_host=2"


def test_celery_checks_the_certificate_of_a_redis_server(tmp_path):
    for url, wanted in (
        ("", ssl.CERT_REQUIRED),
        ("?ssl_ca_certs=/etc/ca.pem", ssl.CERT_REQUIRED),
        ("?ssl_cert_reqs=none", ssl.CERT_NONE),
    ):
        broker = Stores(Home(tmp_path), external_redis=f"rediss://cache.example/0{url}").broker_url
        assert Connection(broker).ssl["ssl_cert_reqs"] == wanted
