"""The real `jobcache` command on a data folder of its own, driven as an operator would."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.parse import urlencode

import psutil
import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120):
    """Give the first true value of `condition()`. The limit only ends a test that would hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


class Instance:
    def __init__(self, folder):
        self.home = folder / "home"
        self.log = folder / "up.log"
        self.environment = {**os.environ, "JOBCACHE_HOME": str(self.home)}
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.sign_in_link = None

    def command(self, *arguments):
        return [sys.executable, "-m", "config", *map(str, arguments)]

    def run(self, *arguments, check=True, **options):
        """Run `jobcache ARGUMENTS` to its end."""
        result = subprocess.run(
            self.command(*arguments), env=self.environment, capture_output=True, text=True, timeout=600, **options
        )
        assert result.returncode == 0 or not check, result.stdout + result.stderr
        return result

    def up(self, *flags):
        """Start `jobcache up FLAGS`, and return once it says that it is ready."""
        return self.start(*flags).ready()

    def start(self, *flags):
        with self.log.open("w") as log:
            command = self.command("up", "--port", self.port, *flags)
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        return self

    def ready(self):
        def announced():
            assert self.process.poll() is None, self.log.read_text()
            return "Ctrl-C stops it." in self.log.read_text()

        wait_until(announced, seconds=300)
        link = re.search(r"(http\S+/admin/sign-in/\S+)\n", self.log.read_text())
        self.sign_in_link = link and link[1]
        return self

    def use_servers(self, stores, name):
        """In place of embedded ones, the servers of `stores`, with databases whose names start with `name`."""
        with psycopg.connect(**stores.admin, autocommit=True) as server, suppress(psycopg.errors.DuplicateDatabase):
            server.execute(f"CREATE DATABASE {name}")
        self.environment["DATABASE_URL"] = "postgresql://?" + urlencode(stores.admin | {"dbname": name})
        self.environment["REDIS_URL"] = stores.redis_url
        return self

    def stop(self, how=signal.SIGINT):
        """Gives the exit status of `up`."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        return self.process.wait(timeout=120)

    def descendants(self, naming=""):
        """The live processes below `up` whose command line holds `naming`."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if naming in " ".join(process.cmdline()):
                    found.append(process)
        return found


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
