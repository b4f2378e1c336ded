"""`jobcache up`. It never loads Django itself, so it stays small and starts at once."""

import argparse
import errno
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException

from config.db.bootstrap import bootstrap
from config.errors import SetupError
from config.home import DEFAULT_PORT, Home
from config.services import processes
from config.services.lease import Services, exit_on_signals
from config.services.lifeline import python
from config.services.locks import try_lock
from config.services.supervisor import Child, Program, Supervisor
from config.stores import Stores

_WEB_PATIENCE = 120  # seconds


def up(arguments: list[str], description: str) -> None:
    options = _parser(description).parse_args(arguments)
    if options.demo:
        os.environ["JOBCACHE_DEMO"] = "1"
    stores = Stores.from_environment()
    exit_on_signals(status=0)
    with _sole_instance(stores.home):
        _require_free(options.port)
        (stores.home.run / "port").write_text(str(options.port))
        if not stores.has_database:
            print(f"Setting up {stores.home.path} …", flush=True)
        with Services(stores).running() as services, Supervisor() as supervisor:
            link = _start_site(stores, supervisor, options.port, options.starter)
            for program in processes.background(stores.home.demo):
                supervisor.start(program)
            _announce(stores.home, link)
            while True:
                time.sleep(1)
                services.revive()
                supervisor.revive()


def _parser(description: str) -> argparse.ArgumentParser:
    def port(text: str) -> int:
        if not text.isdecimal() or not 0 < int(text) < 65536:
            raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
        return int(text)

    parser = argparse.ArgumentParser("jobcache up", description=description)
    parser.add_argument("--port", type=port, default=DEFAULT_PORT, metavar="N", help="default: %(default)s")
    ads = parser.add_mutually_exclusive_group()
    ads.add_argument("--demo", action="store_true", help="run on a fictional market, in a data folder of its own")
    ads.add_argument(
        "--starter", nargs="*", metavar="TAG", help="capture well-known employers: all, or by industry or country"
    )
    return parser


@contextmanager
def _sole_instance(home: Home) -> Iterator[None]:
    home.prepare()
    with (home.run / "up.lock").open("a") as lock:
        if not try_lock(lock):
            raise SetupError(f"JobCache is already running on {home.path}, at {home.base_url(home.port)}/")
        yield


def _require_free(port: int) -> None:
    """granian would share a port with another granian rather than fail, so ask first."""
    for attempts_left in reversed(range(10)):  # a run that was just killed needs a moment to let go
        try:
            socket.create_server((processes.HOST, port)).close()
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise SetupError(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from None
            if not attempts_left:
                raise SetupError(f"Port {port} is already in use. Choose another with --port.") from None
            time.sleep(0.05)
        else:
            return


def _start_site(stores: Stores, supervisor: Supervisor, port: int, starter: list[str] | None) -> str:
    """Bring the site up, and give the operator's sign-in link."""

    def finish(child: Child) -> str:
        output = supervisor.finish(child)
        if output is None:
            raise SetupError(f"The {child.program.name} failed, for the reason above.")
        return output.strip()

    migration = Program("migration", python("config.db.bootstrap"))
    bootstrap(stores, migrate=lambda: finish(supervisor.start(migration)))
    if stores.home.demo:
        finish(supervisor.start(processes.command("load_demo")))
    elif starter is not None:
        finish(supervisor.start(processes.command("add_starter_boards", *starter)))
    _require_free(port)
    sign_in = supervisor.start(processes.command("sign_in"), stdout=subprocess.PIPE)
    web = supervisor.start(processes.web_server(port))
    link = finish(sign_in)
    _await_health(web, port)
    supervisor.start(processes.command("follow_index"))
    return link


def _await_health(web: Child, port: int) -> None:
    deadline = time.monotonic() + _WEB_PATIENCE
    while not _is_healthy(port):
        if web.process.poll() is not None or time.monotonic() > deadline:
            raise SetupError("The web server did not start, for the reason above.")
        time.sleep(0.05)


def _is_healthy(port: int) -> bool:
    try:
        with closing(HTTPConnection(processes.HOST, port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


def _announce(home: Home, link: str) -> None:
    lines = [
        f"JobCache is ready at {home.base_url(home.port)}/"
        + (" (a demo: every role is fictional)" if home.demo else ""),
        f"Operator sign-in, good once: {link}",
        f"Data folder: {home.path}",
        "Ctrl-C stops it.",
    ]
    print("", *lines, sep="\n  ", end="\n\n")
    sys.stdout.flush()
