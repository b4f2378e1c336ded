"""The data folder. Looking at it creates nothing; `prepare` does."""

import hmac
import os
import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import platformdirs

from config import environment
from config.errors import SetupError

DEFAULT_PORT = 8000
# A socket's whole path may take 103 bytes on macOS, and it goes into URLs and comma-separated settings.
_FIT_FOR_SOCKETS = re.compile(r"[\w./-]{1,70}", re.ASCII)


def is_root() -> bool:
    return os.geteuid() == 0


def bracketed(host: str) -> str:
    """As it stands in an address."""
    return f"[{host}]" if ":" in host else host


@dataclass(frozen=True)
class Home:
    path: Path
    demo: bool = False

    @classmethod
    def from_environment(cls) -> Home:
        default = "/var/lib/jobcache" if is_root() else platformdirs.user_data_dir("jobcache")
        path = Path(os.environ.get("JOBCACHE_HOME") or default).expanduser().resolve()
        demo = os.environ.get("JOBCACHE_DEMO") == "1"
        return cls(path / "demo" if demo else path, demo)

    @cached_property
    def secret(self) -> str:
        """The root of every key and password. A home that is not prepared has one that lasts for this process."""
        try:
            return (self.path / "secret").read_text().strip()
        except OSError:
            return secrets.token_urlsafe(48)

    @property
    def shared_secret(self) -> str:
        """What every host of an instance must agree on. The embedded server's password never depends on it."""
        return environment.secret("JOBCACHE_SECRET") or self.secret

    @property
    def run(self) -> Path:
        """Lock files, and the address in use."""
        return self.path / "run"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def sockets(self) -> Path:
        # Under root, Postgres runs as another user, who cannot enter the home.
        if not is_root() and _FIT_FOR_SOCKETS.fullmatch(str(self.path)):
            return self.path / "sockets"
        return Path("/tmp") / f"jobcache-{derive(self.secret, str(self.path))[:16]}"

    @property
    def local_url(self) -> str:
        """Where the latest `jobcache up` answers on this machine, so that other commands print links that work."""
        try:
            return (self.run / "address").read_text()
        except OSError:
            return f"http://127.0.0.1:{DEFAULT_PORT}"

    @property
    def base_url(self) -> str:
        return environment.address("JOBCACHE_BASE_URL").rstrip("/") or self.local_url

    def prepare(self) -> None:
        try:
            # Others may pass through, as Postgres's user must, but every folder and file inside is private.
            self.path.mkdir(mode=0o711, parents=True, exist_ok=True)
            for folder in (self.run, self.logs, self.path / "index"):
                folder.mkdir(mode=0o700, exist_ok=True)
            self._keep_secret()
        except OSError as error:
            raise SetupError(
                f"Cannot use {self.path} as the data folder: {error.strerror}. Set JOBCACHE_HOME to a folder of yours."
            ) from None

    def replace_secret(self, secret: str) -> None:
        self._draft(secret).replace(self.path / "secret")
        self.__dict__["secret"] = secret

    def _draft(self, secret: str) -> Path:
        draft = self.run / f"secret-{os.getpid()}"
        with draft.open("w") as file:
            draft.chmod(0o600)
            file.write(secret)
            file.flush()
            os.fsync(file.fileno())
        return draft

    def _keep_secret(self) -> None:
        target = self.path / "secret"
        if not target.exists():
            draft = self._draft(self.secret)
            try:
                target.hardlink_to(draft)  # appears whole, and only one of two first starts wins
            except FileExistsError:
                pass
            finally:
                draft.unlink()
        self.__dict__["secret"] = target.read_text().strip()


def derive(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()
