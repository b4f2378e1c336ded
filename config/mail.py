"""Django's mail settings, from one address."""

from typing import Any
from urllib.parse import unquote, urlsplit

from config.environment import address

PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def mail_settings(site_host: str | None) -> dict[str, Any]:
    """With no address, `EMAIL_HOST` is empty and nothing is mailed."""
    url = urlsplit(address("JOBCACHE_EMAIL_URL"))
    user = unquote(url.username or "")
    sender = user if "@" in user else f"jobcache@{site_host if site_host and site_host[-1].isalpha() else 'localhost'}"
    return {
        "EMAIL_HOST": url.hostname or "",
        "EMAIL_PORT": url.port or PORTS.get(url.scheme, 25),
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_USE_TLS": url.scheme == "smtp+tls" or (url.scheme == "smtp" and bool(user)),  # no password in the clear
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": address("JOBCACHE_EMAIL_FROM") or f"CareerVector <{sender}>",
    }
