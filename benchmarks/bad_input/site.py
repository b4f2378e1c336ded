"""The web server alone, with a workspace and a session in it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks.everything.calls import Call, client
from benchmarks.everything.recipes import Recipe
from benchmarks.everything.world import World
from config.connections import redis_client
from config.services import processes
from config.services.parts import parse
from config.services.supervisor import Supervisor
from tests.instance import wait_until

SEARCHES = ("q=engineer", "country=US", "workplace=remote", "skill=python", "q=manager&sort=newest")
PREFIXES = ("eng", "py", "ber")
TRACKED = 6


class Site(NamedTuple):
    url: str
    world: World
    processes: list[psutil.Process]

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def valid_call(self, recipe: Recipe) -> Call:
        forget_limits()
        return recipe.call(self.world)

    def renew_spares(self) -> None:
        """Bad input that was accepted may have filled them up, or removed what recipes count on."""
        for name in ("spare", "spare_observer"):
            vars(self.world).pop(name, None)


def forget_limits() -> None:
    redis_client().flushall()


@contextmanager
def serving(port: int) -> Iterator[Site]:
    url, options = f"http://127.0.0.1:{port}", parse(["--port", str(port), "--web-processes", "1"], "")
    with tempfile.TemporaryDirectory() as metrics, Supervisor() as supervisor, client(url) as http:
        web = supervisor.start(processes.web_server(options, Path(metrics)))
        wait_until(lambda: _answers(http))
        world = World(http, SEARCHES, PREFIXES)
        world.populate(TRACKED)
        yield Site(url, world, psutil.Process(web.process.pid).children(recursive=True))


def _answers(http: httpx.Client) -> bool:
    with suppress(httpx.TransportError):
        return http.get("/api/v1/roles").is_success
    return False
