"""`jobcache up`. It never loads Django itself, so it stays small and starts at once."""

import errno
import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import count

from config.db.bootstrap import bootstrap
from config.errors import SetupError
from config.home import Home, bracketed, derive
from config.safety import require_safe
from config.services import processes
from config.services.lease import Services, exit_on_signals
from config.services.lifeline import python
from config.services.locks import try_lock
from config.services.parts import Options, parse
from config.services.supervisor import Child, Program, Supervisor
from config.stores import Stores

_WEB_PATIENCE = 120  # seconds
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def up(arguments: list[str], description: str) -> None:
    options = parse(arguments, description)
    if options.demo:
        os.environ["JOBCACHE_DEMO"] = "1"
    stores = Stores.from_environment()
    require_safe(stores, listen=options.listen, in_parts=bool(options.only))
    exit_on_signals(status=0)
    with _sole_instance(stores.home):
        if options.runs("web"):
            _require_free(options)
            (stores.home.run / "address").write_text(_url(_local_host(options), options.port))
        if not stores.has_database:
            print(f"Setting up {stores.home.path} …", flush=True)
        with Services(stores).running() as services, Supervisor() as supervisor:
            _prepare_data(stores, supervisor, options.starter)
            link = _start_site(stores.home, supervisor, options) if options.runs("web") else None
            for program in processes.background(options, stores.home.demo):
                supervisor.start(program)
            _watch(stores, services, supervisor, _announcement(stores.home, options, supervisor, link))


@contextmanager
def _sole_instance(home: Home) -> Iterator[None]:
    home.prepare()
    with (home.run / "up.lock").open("a") as lock:
        if not try_lock(lock):
            raise SetupError(f"JobCache is already running on {home.path}, at {home.base_url}/")
        yield


def _require_free(options: Options) -> None:
    """granian would share a port with another granian rather than fail, so ask first."""
    port, family = options.port, socket.AF_INET6 if ":" in options.listen else socket.AF_INET
    for attempts_left in reversed(range(10)):  # a run that was just killed needs a moment to let go
        try:
            socket.create_server((options.listen, port), family=family).close()
        except OSError as error:
            if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise SetupError(f"{options.listen} is no address of this machine. Change --listen.") from None
            if error.errno != errno.EADDRINUSE:
                raise SetupError(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from None
            if not attempts_left:
                raise SetupError(f"Port {port} is already in use. Choose another with --port.") from None
            time.sleep(0.05)
        else:
            return


def _finish(supervisor: Supervisor, child: Child) -> str:
    output = supervisor.finish(child)
    if output is None:
        raise SetupError(f"The {child.program.name} failed, for the reason above.")
    return output.strip()


def _prepare_data(stores: Stores, supervisor: Supervisor, starter: list[str] | None) -> None:
    def run(program: Program) -> None:
        _finish(supervisor, supervisor.start(program))

    bootstrap(stores, migrate=lambda: run(Program("migration", python("config.db.bootstrap"))))
    if stores.home.demo:
        run(processes.command("load_demo"))
    elif starter is not None:
        run(processes.command("add_starter_boards", *starter))


def _start_site(home: Home, supervisor: Supervisor, options: Options) -> str | None:
    """Gives the operator's sign-in link. One host of several makes none: its output is a log that others read."""
    _require_free(options)
    metrics = home.run / "metrics"
    shutil.rmtree(metrics, ignore_errors=True)
    metrics.mkdir()
    sign_in = None if options.only else supervisor.start(processes.command("sign_in"), stdout=subprocess.PIPE)
    web = supervisor.start(processes.web_server(options, metrics))
    link = _finish(supervisor, sign_in) if sign_in else None
    deadline = time.monotonic() + _WEB_PATIENCE
    while not _answers(options):
        if web.process.poll() is not None or time.monotonic() > deadline:
            raise SetupError("The web server did not start, for the reason above.")
        time.sleep(0.05)
    return link


def _local_host(options: Options) -> str:
    return _LOOPBACK_OF.get(options.listen, options.listen)


def _url(host: str, port: int) -> str:
    return f"http://{bracketed(host)}:{port}"


def _answers(options: Options) -> bool:
    try:
        with closing(HTTPConnection(_local_host(options), options.port, timeout=10)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except OSError, HTTPException:
        return False


def _announcement(home: Home, options: Options, supervisor: Supervisor, link: str | None) -> list[str]:
    demo = " (a demo: every role is fictional)" if home.demo else ""
    return [
        f"JobCache is ready at {home.base_url}/{demo}",
        f"Operator sign-in, good once: {link}" if link else f"This host runs: {', '.join(supervisor.programs())}",
        *([f"Listening on {options.listen}, port {options.port}"] if _is_worth_saying(home, options) else []),
        f"Data folder: {home.path}",
        "Ctrl-C stops it.",
    ]


def _is_worth_saying(home: Home, options: Options) -> bool:
    return options.runs("web") and home.base_url != _url(options.listen, options.port)


def _watch(stores: Stores, services: Services, supervisor: Supervisor, announcement: list[str]) -> None:
    from zones.core.console import hosts

    home = stores.home
    host = hosts.Host(socket.gethostname(), str(home.path), {}, None, derive(home.shared_secret, "mark")[:8])
    try:
        for second in count():
            if second % hosts.SECONDS_BETWEEN_REPORTS == 0:
                host.programs, host.index_version = supervisor.programs(), hosts.index_version(home.path / "index")
                hosts.report(stores.redis_url, host)
            if not second:
                print("", *announcement, sep="\n  ", end="\n\n")
                sys.stdout.flush()
            time.sleep(1)
            services.revive()
            supervisor.revive()
    finally:
        hosts.withdraw(stores.redis_url, host)
