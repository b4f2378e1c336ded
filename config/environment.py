"""Settings that are addresses, checked as they are read."""

import os
import re

from config.errors import SetupError

_SITE = r"https?://([\w.-]+|\[[\da-f:]+\])(:\d+)?/?"
_FORMS = {
    "DATABASE_URL": (r"postgres(ql)?://.*", "postgresql://USER:PASSWORD@HOST:5432/postgres"),
    "REDIS_URL": (r"(rediss?|unix)://.+", "redis://HOST:6379/0"),
    "JOBCACHE_BASE_URL": (_SITE, "https://jobs.example.org"),
    "JOBCACHE_FETCH_VIA": (r"https?://\S+", "http://HOST:PORT"),
    "JOBCACHE_EMAIL_URL": (
        r"smtp(s|\+tls)?://([^\s/?#\[\]]*@)?([\w.-]+|\[::1\])(:(\d{1,4}|[1-5]\d{4}|6[0-4]\d{3}|65[0-4]\d\d))?/?",
        "smtp+tls://USER:PASSWORD@HOST:587, with any / ? # [ ] or space in the password percent-encoded",
    ),
    "JOBCACHE_EMAIL_FROM": (r"[\w.+-]+@[\w.-]+|[\w .'-]+<[\w.+-]+@[\w.-]+>", "Jobs <alerts@example.org>"),
}


def malformed(name: str) -> SetupError:
    """The value is left out, since it may hold a password."""
    return SetupError(f"{name} is not a usable address. Write it as {_FORMS[name][1]}")


def address(name: str) -> str:
    """The setting's value, or "" where it is not set."""
    value = os.environ.get(name, "").strip()
    if value and not re.fullmatch(_FORMS[name][0], value):
        raise malformed(name)
    return value


def check_addresses() -> None:
    for name in _FORMS:
        address(name)
