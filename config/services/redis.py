"""The embedded Redis. It only wakes workers and counts requests, so it keeps nothing on disk."""

import signal
import socket
import subprocess
from typing import Any

from config.services.daemon import Daemon
from config.services.programs import program


class Redis(Daemon):
    name = "redis"
    stop_signal = signal.SIGTERM

    def spawn(self, **options: Any) -> subprocess.Popen[bytes]:
        listen = ["--port", "0", "--unixsocket", str(self.stores.redis_socket), "--unixsocketperm", "600"]
        command = [
            str(program("redis-server")),
            *listen,
            "--save",
            "",
            "--loglevel",
            "warning",
            "--locale-collate",
            "C",
        ]
        return subprocess.Popen(command, cwd=self.stores.home.run, **options)

    def has_socket(self) -> bool:
        return self.stores.redis_socket.exists()

    def answers(self) -> bool:
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.stores.redis_socket)) == 0
