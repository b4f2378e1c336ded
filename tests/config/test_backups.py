"""`jobcache backup` and `jobcache restore`, run for real."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import httpx
import psycopg
import pytest
from django.db import connections
from django.utils import timezone

from config.backups import saving
from config.backups.archive import open_backup
from config.db import server
from config.db.bootstrap import bootstrap
from config.errors import SetupError
from config.home import Home
from config.stores import Stores
from seam.edge import erasure
from seam.messages.facts import Interaction
from tests.instance import wait_until
from tests.support import lanes
from tests.support.workspaces import Person, use_everything
from tests.web.market import ad, import_ads
from zones.careervector.workspaces.models import EDGE


def export(person):
    return person.api("GET", "export") | {"exported_at": None}


def test_after_backup_wipe_and_restore_every_workspace_opens_whole(databases, instance, tmp_path):
    import_ads(tmp_path)
    people = [Person.in_process() for _ in range(3)]
    for person in people:
        use_everything(person)
    gone = people.pop()
    lanes.run()
    gone.http.delete("/api/v1/workspace").raise_for_status()  # Core has yet to hear of it
    feeds = [
        re.search(r'//[^/]+(/w/[^"]+)', json.dumps(people[0].api("POST", kind)))[1]
        for kind in ("alerts/feed", "tracker/calendar")
    ]
    before, file = [export(person) for person in people], tmp_path / "all.zip"
    listed = people[0].api("GET", "radar")["roles"]

    new_home = instance.environment["JOBCACHE_HOME"]
    instance.environment["JOBCACHE_HOME"] = os.environ["JOBCACHE_HOME"]
    instance.run("backup", file)
    assert file.stat().st_mode & 0o777 == 0o600
    instance.environment["JOBCACHE_HOME"] = new_home
    instance.run("restore", file)
    assert (instance.home / "secret").read_text() == databases.home.secret
    assert (instance.home / "index" / "manifest").exists()

    instance.up("--web-processes", 1)
    for person in (*people, gone):
        person.http = httpx.Client(base_url=instance.url, headers=person.http.headers, timeout=60)
    assert [export(person) for person in people] == before and not gone.is_in()
    assert listed and [role["id"] for role in people[0].api("GET", "radar")["roles"]] == [r["id"] for r in listed]
    assert httpx.get(f"{instance.url}/api/v1/roles?q=pastry", timeout=60).json()["total"] == 1
    assert [httpx.get(instance.url + feed, timeout=60).status_code for feed in feeds] == [200, 200]

    restored = Stores(Home(instance.home))
    with server.connect(restored, "core") as core:
        wait_until(lambda: core.execute("SELECT 1 FROM core_participant WHERE erased_at IS NOT NULL").fetchall())
    (tmp_path / "new.jsonl").write_text(json.dumps(ad(9, "Bridge Engineer", "Spanworks", "Berlin, Germany", "Steel.")))
    instance.run("import_ads", tmp_path / "new.jsonl")
    wait_until(lambda: "Bridge Engineer" in json.dumps(people[0].api("GET", "alerts/roles")))
    assert "is not empty, and nothing was changed" in instance.run("restore", file, check=False).stderr


def test_a_round_of_the_lane_cannot_come_between_the_zones_snapshots(databases, instance, tmp_path, monkeypatch):
    stays, leaves = lanes.join(), lanes.join()
    for participant in (stays, leaves):
        lanes.record(participant, Interaction("saved", lanes.ROLES[0]))
    lanes.run()

    def meddle():
        lanes.record(stays, Interaction("saved", lanes.ROLES[1]))
        erasure.delete(EDGE, leaves, now=timezone.now())
        lanes.run()
        connections.close_all()

    def view(connection):
        taken = real(connection)
        if connection.info.dbname == databases.database("careervector"):
            meddling = pool.submit(meddle)
            with server.connect(databases) as admin:
                waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
                wait_until(lambda: meddling.done() or admin.execute(waiting).fetchall())
        return taken

    real = saving._view
    monkeypatch.setattr(saving, "_view", view)
    with ThreadPoolExecutor() as pool:
        saving.back_up(databases, tmp_path / "busy.zip")
    assert lanes.held() == {("saved", lanes.ROLES[0]), ("saved", lanes.ROLES[1])}

    instance.use_servers(databases, "again").run("restore", tmp_path / "busy.zip")
    with psycopg.connect(**databases.admin | {"dbname": "again_core"}) as core:
        assert core.execute("SELECT role_id FROM core_storedfact").fetchall() == [(lanes.ROLES[0],)] * 2
        assert not core.execute("SELECT 1 FROM core_participant WHERE erased_at IS NOT NULL").fetchall()
    refused = instance.run("restore", tmp_path / "busy.zip", check=False)
    assert "The server in DATABASE_URL is not empty" in refused.stderr


def rewritten(file, target, **changes):
    with ZipFile(file) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, json.dumps(json.loads(data) | changes) if name == "manifest.json" else data)
    return target


def test_only_a_whole_backup_of_a_known_version_is_restored(databases, instance, tmp_path):
    file, bad = tmp_path / "good.zip", tmp_path / "bad"
    saving.back_up(databases, file)
    whole = file.read_bytes()
    middle = len(whole) // 2
    for content in (b"", b"notes", whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]):
        bad.write_bytes(content)
        with pytest.raises(SetupError, match="is not a JobCache backup"), open_backup(bad):
            pass
    for change in ({"jobcache_backup": 2}, {"migrations": ["core.9999_later"]}):
        with pytest.raises(SetupError, match="newer version"), open_backup(rewritten(file, bad, **change)):
            pass
    instance.environment["JOBCACHE_SECRET"] = "0123456789abcdef" * 2
    assert "JOBCACHE_SECRET is not the backup's" in instance.run("restore", file, check=False).stderr
    assert "nothing to back up" in instance.run("backup", file, check=False).stderr
    assert not instance.home.exists()


def test_a_backup_that_fails_leaves_what_was_there(databases, tmp_path, monkeypatch):
    file, notes = tmp_path / "nightly.zip", tmp_path / "notes.txt"
    saving.back_up(databases, file)
    earlier = file.read_bytes()
    notes.write_text("mine")
    with pytest.raises(SetupError, match="is no backup"):
        saving.back_up(databases, notes)
    real = saving._view
    monkeypatch.setattr(saving, "_view", lambda connection: real(connection)._replace(snapshot="gone"))
    with pytest.raises(SetupError, match="pg_dump failed"):
        saving.back_up(databases, file)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {file.name: earlier, notes.name: b"mine"}


@pytest.fixture
def stamped(databases):
    with server.connect(databases) as admin:
        yield lambda stamp: server.set_stamps(admin, databases, stamp)
        server.set_stamps(admin, databases, "")
    bootstrap(databases, migrate=lambda: None)


def test_an_upgrade_backs_up_before_it_migrates(databases, stamped, monkeypatch):
    def backups():
        return list(databases.home.path.glob("backups/*"))

    stamped("JobCache older")
    bootstrap(databases, migrate=lambda: None)
    assert backups() == []  # a new password alone is no upgrade
    files, seen = server.migration_files(), []
    monkeypatch.setattr(server, "migration_files", lambda: files | {"core.9999_later": files["core.0001_initial"]})
    bootstrap(databases, migrate=lambda: seen.extend(backups()))
    with open_backup(*seen) as (_, manifest):
        assert set(manifest.migrations) == set(files)


def test_nothing_runs_on_half_a_restore_or_on_a_newer_versions_databases(databases, stamped, monkeypatch):
    stamped(server.RESTORING)
    with pytest.raises(SetupError, match="did not finish"):
        bootstrap(databases)
    stamped("JobCache newer")
    files = server.migration_files()
    with monkeypatch.context() as older, pytest.raises(SetupError, match="newer version"):  # noqa: PT012
        older.setattr(server, "migration_files", lambda: dict(list(files.items())[1:]))
        bootstrap(databases)
