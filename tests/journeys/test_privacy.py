"""Marked text goes into a workspace of a real `jobcache up`. None of it may turn up outside CareerVector's database.

To cover a feature, add a step to `tests.support.workspaces`. To cover a store, add it to `stores_of`.
"""

import json

import httpx
import psycopg
import redis
from psycopg import sql

from config.home import Home
from config.stores import Stores
from tests.support.workspaces import MARKERS, Person, routes, use_everything
from tests.web.market import ADS


def dump(stores, alias):
    with psycopg.connect(**stores.login(alias)) as connection:
        connection.execute("SET bytea_output = 'escape'")  # so that text inside bytes can be found
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        queries = (sql.SQL("SELECT row::text FROM {} row").format(sql.Identifier(name)) for (name,) in tables)
        return str([connection.execute(query).fetchall() for query in queries]).encode()


def contents(paths):
    return b"\n".join(path.read_bytes() for path in paths if path.is_file())


def commands_until_now(server, monitor):
    """Everything that Redis was told, since queues and counters are gone again by the time anyone looks."""
    server.echo("the end")
    commands = iter(lambda: monitor.next_command()["command"], "ECHO the end")
    return "\n".join(commands).encode(errors="replace")


def stores_of(instance, stores):
    return {
        "Core's database": dump(stores, "core"),
        "JobCache App's database": dump(stores, "jobcache_app"),
        "the index": contents((instance.home / "index").rglob("*")),
        "the logs": contents([instance.log, *stores.home.logs.rglob("*")]),
    }


def test_nothing_private_leaves_careervector(instance, tmp_path):
    (ads := tmp_path / "ads.jsonl").write_text("\n".join(map(json.dumps, ADS)))
    instance.up().run("import_ads", ads)
    stores = Stores(Home(instance.home))
    with (
        httpx.Client(base_url=instance.url, timeout=120, trust_env=False) as http,
        redis.Redis.from_url(stores.redis_url) as server,
        server.monitor() as monitor,
    ):
        person = Person(http, lambda: instance.run("run_lanes"))
        use_everything(person)
        for route in routes():
            if "GET" in route.methods and "<" not in route.pattern:
                assert http.get(f"/{route.pattern}").status_code < 500, route.pattern
                http.get(f"/{route.pattern}", params={"limit": MARKERS["note"], "url": MARKERS["note"]})
        http.get(f"/w/{person.token}")
        own = dump(stores, "careervector")
        with psycopg.connect(**stores.login("careervector")) as connection:
            ((workspace_id,),) = connection.execute("SELECT id FROM careervector_workspace")
        places = stores_of(instance, stores) | {"Redis": commands_until_now(server, monitor)}

    secrets = MARKERS | {"id": str(workspace_id), "bare id": workspace_id.hex, "token": person.token}

    def found_in(data):
        return [name for name, secret in secrets.items() if secret.encode() in data.lower()]

    assert found_in(own) == [*MARKERS, "id"]
    assert all(b"larkspur" in places[name].lower() for name in ("Core's database", "the index"))
    assert b"profile.v1" in places["Core's database"]
    assert b"create" in places["Redis"]
    assert {name: found_in(data) for name, data in places.items()} == {name: [] for name in places}
