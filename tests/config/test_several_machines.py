"""Two web hosts and two workers, each with a data folder of its own, on one PostgreSQL and one Redis."""

import json
import re
import secrets
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count, cycle
from threading import Event, Thread

import httpx
import psutil
import psycopg
import pytest
from playwright.sync_api import expect

from config.home import Home
from config.services.lease import Services
from config.stores import Stores
from tests.instance import Instance, is_alive, wait_until
from tests.support.workspaces import RESUME, Person
from tests.web.market import ADS, ad

PARTS = (
    "--only web --web-processes 2",
    "--only web --web-processes 1",
    "--only worker scheduler --queues default",
    "--only worker --queues default",
)


class Fleet:
    def __init__(self, stores, services, hosts, url):
        self.stores, self.services, self.hosts, self.url = stores, services, hosts, url
        self.first, self.second = hosts[:2]

    def import_ads(self, ads):
        """On a worker's host, so that every web host has to follow."""
        file = self.hosts[-1].home.parent / f"{secrets.token_hex(4)}.jsonl"
        file.write_text("\n".join(map(json.dumps, ads)))
        self.hosts[-1].run("import_ads", file)
        wait_until(lambda: all(found(host, ads[0]["title"]) for host in (self.first, self.second)))

    def rows(self, zone, query):
        with psycopg.connect(**self.stores.admin | {"dbname": f"fleet_{zone}"}) as database:
            return database.execute(query).fetchall()

    @contextmanager
    def core_out_of_reach(self):
        with psycopg.connect(**self.stores.admin, autocommit=True) as server:
            server.execute("ALTER DATABASE fleet_core ALLOW_CONNECTIONS false")
            server.execute("SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = 'fleet_core'")
            try:
                yield
            finally:
                server.execute("ALTER DATABASE fleet_core ALLOW_CONNECTIONS true")

    def crash_servers(self):
        for name, how in (("postgres", signal.SIGQUIT), ("redis", signal.SIGKILL)):  # neither saves anything first
            server = psutil.Process(int((self.stores.home.run / f"{name}.pid").read_text()))
            server.send_signal(how)
            wait_until(lambda server=server: not is_alive(server))


class Balancer(BaseHTTPRequestHandler):
    """A proxy with no affinity: each request goes to the other host."""

    def forward(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with closing(HTTPConnection("127.0.0.1", next(self.server.ports), timeout=60)) as host:
            host.request(self.command, self.path, body, dict(self.headers))
            answer = host.getresponse()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(answer.read())

    do_GET = do_POST = do_PATCH = forward


@contextmanager
def balancing(hosts):
    with ThreadingHTTPServer(("127.0.0.1", 0), Balancer) as server:
        server.ports = cycle([host.port for host in hosts])
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def balanced(fleet):
    return httpx.Client(base_url=fleet.url, timeout=60)


def found(host, q):
    return httpx.get(f"{host.url}/api/v1/roles", params={"q": f'"{q}"'}, timeout=60).json().get("total")


def health(host, query=""):
    response = httpx.get(f"{host.url}/healthz{query}", timeout=60)
    return response.status_code, response.json()["status"]


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    stores = Stores(Home(tmp_path_factory.mktemp("servers")))
    hosts = [Instance(tmp_path_factory.mktemp("host")) for _ in PARTS]
    with Services(stores, durable=False).running() as services, balancing(hosts[:2]) as url, ExitStack() as running:
        shared = {"JOBCACHE_SECRET": secrets.token_hex(32), "JOBCACHE_BASE_URL": url}
        for host, flags in zip(hosts, PARTS, strict=True):  # all at once, on a server with no tables
            host.use_servers(stores, "fleet").environment.update(shared)
            running.callback(host.start(*flags.split()).stop)
        fleet = Fleet(stores, services, [host.ready() for host in hosts], url)
        fleet.import_ads(ADS)
        yield fleet
        for host in hosts:
            host.process.terminate()  # all together, since each may take its time


def test_each_host_runs_its_part_and_an_index_of_its_own(fleet):
    def status():
        report = json.loads(fleet.first.run("status", "--json").stdout)
        return {host["index_version"] for host in report["hosts"]} == {report["work"]["corpus_version"]} and report

    assert {host["folder"]: set(host["programs"]) for host in wait_until(status)["hosts"]} == {
        str(fleet.hosts[0].home): {"index follower", "web server"},
        str(fleet.hosts[1].home): {"index follower", "web server"},
        str(fleet.hosts[2].home): {"index follower", "default worker", "scheduler"},
        str(fleet.hosts[3].home): {"index follower", "default worker"},
    }
    assert not [host for host in fleet.hosts if (host.home / "postgres").exists() or host.sign_in_link]


def test_a_hosts_metrics_count_the_requests_of_all_its_processes(fleet):
    def ask(_):
        return httpx.get(f"{fleet.first.url}/api/v1/roles/missing", timeout=60).status_code

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(24))) == {404}
    line = 'jobcache_requests_total{method="GET",route="/api/v1/roles/<str:id>",status="404"} 24.0'
    assert all(line in httpx.get(f"{fleet.first.url}/metrics").text for _ in range(4))


def test_a_journey_whose_requests_alternate_between_the_hosts(fleet, page):
    page.goto(fleet.url)
    page.get_by_role("link", name="My workspace").click()
    page.get_by_role("button", name="Create my workspace").click()
    page.get_by_role("button", name="I have saved it").click()
    page.get_by_role("link", name="Add a résumé").click()
    page.locator("[name=file]").set_input_files({"name": "cv.txt", "mimeType": "text/plain", "buffer": RESUME.encode()})
    page.wait_for_url(re.compile(r"/w/resumes/\d"))
    page.goto(f"{fleet.url}/w/search?q=larkspur")
    row = page.locator("#results .role")
    expect(row).to_contain_text("67% match")
    row.get_by_role("button", name="Save").click()
    expect(row.get_by_role("button", name="Saved")).to_be_visible(timeout=20_000)
    page.goto(f"{fleet.url}/w/tracker")
    expect(page.get_by_role("main")).to_contain_text("Senior Data Engineer")


def test_without_core_the_edges_degrade_and_afterwards_catch_up(fleet):
    person = Person(httpx.Client(base_url=fleet.second.url, timeout=60))
    role_id = person.role_id("pastry")
    with fleet.core_out_of_reach():
        assert found(fleet.second, "pastry") == 1  # from its own index
        assert person.http.get(f"/roles/{role_id}").status_code == 503
        (fleet.second.home / "index").rename(fleet.second.home / "lost")  # in one step: its follower is at work
        assert (health(fleet.second), health(fleet.second, "?strict")) == ((200, "degraded"), (503, "degraded"))
        assert [person.http.get(path).status_code for path in ("/?q=pastry", "/api/v1/roles")] == [503, 503]
        stored = person.api("POST", "searches", {"q": "pastry"})
        assert stored["degraded"] and [role["id"] for role in stored["roles"]] == [role_id]
        assert person.http.post("/api/v1/workspace/searches", json={"q": "gardener"}).status_code == 503
        person.api("POST", "tracker/jobs", {"title": "Cellist"})
        person.api("PATCH", "profile", {"titles": ["Pastry Chef"]})
        assert "Cellist" in person.page("/w/tracker") and "Pastry Chef" in person.page("/w/search?q=pastry")
    wait_until(lambda: health(fleet.second) == (200, "ok"))
    assert not person.api("POST", "searches", {"q": "gardener"})["degraded"]
    wait_until(lambda: role_id in [role["id"] for role in person.api("GET", "radar")["roles"]])


def test_a_crash_of_both_servers_under_load_loses_no_acknowledged_write(fleet):
    people, stop = [Person(balanced(fleet)) for _ in range(3)], Event()
    acknowledged, statuses = {person: [] for person in people}, set()

    def write(person):
        for number in count():
            title = f"Job {secrets.token_hex(4)} {number}"
            job = person.http.post("/api/v1/workspace/tracker/jobs", json={"title": title})
            profile = person.http.patch("/api/v1/workspace/profile", json={"titles": [title]})
            statuses.update((job.status_code, profile.status_code))
            if job.is_success:
                acknowledged[person].append(title)
            if stop.wait(0.05):
                return

    def more_writes():
        before = {person: len(titles) for person, titles in acknowledged.items()}
        wait_until(lambda: all(len(acknowledged[person]) > before[person] + 3 for person in people))

    with ThreadPoolExecutor() as pool, ExitStack() as writing:
        writing.callback(stop.set)
        writers = [pool.submit(write, person) for person in people]
        more_writes()
        fleet.crash_servers()
        wait_until(lambda: 503 in statuses)
        assert health(fleet.first) == (200, "degraded") and found(fleet.first, "pastry") == 1
        wait_until(lambda: fleet.services.revive() or all(health(host)[1] == "ok" for host in fleet.hosts[:2]))
        more_writes()
    assert [writer.result() for writer in writers] and statuses == {200, 201, 503}
    for person, titles in acknowledged.items():
        kept = person.page("/api/v1/workspace/tracker/export")
        assert [title for title in titles if title not in kept] == []
    facts = "SELECT count(*) FROM careervector_workspaceoutgoing WHERE state <> 'accepted'"
    wait_until(lambda: fleet.rows("careervector", facts) == [(0,)])
    stored = b"".join(profile for (profile,) in fleet.rows("core", "SELECT coalesce(profile, '') FROM core_storedfact"))
    assert all(person.api("GET", "profile")["titles"][0].encode() in stored for person in people)


def test_recommendations_and_alerts_reach_either_host(fleet):
    """Last, so that it also shows the scheduler and the workers to have outlived the outages above."""
    person = Person(balanced(fleet))
    person.api("POST", "resumes", files={"file": ("cv.txt", RESUME)})
    person.api("PATCH", "profile", {"titles": ["Data Engineer"]})
    wait_until(lambda: person.api("GET", "radar")["roles"])
    person.api("POST", "alerts", {"search": {"q": "beekeeper"}})
    fleet.import_ads([ad(5, "Beekeeper", "Maison Verte", "Lyon, France", "<p>Mind forty hives.</p>")])
    wait_until(lambda: "Beekeeper" in json.dumps(person.api("GET", "alerts/roles")))
