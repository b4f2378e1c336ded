"""Django's mail settings, from one address."""

from typing import Any
from urllib.parse import unquote, urlsplit

from config.environment import address

PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}


def mail_settings(site_host: str | None) -> dict[str, Any]:
    """With no address there is no mailer, and nothing is mailed."""
    url = urlsplit(address("JOBCACHE_EMAIL_URL"))
    user = unquote(url.username or "")
    sender = user if "@" in user else f"jobcache@{site_host if site_host and site_host[-1].isalpha() else 'localhost'}"
    server = {
        "host": url.hostname,
        "port": url.port or PORTS.get(url.scheme, 25),
        "username": user,
        "password": unquote(url.password or ""),
        "use_ssl": url.scheme == "smtps",
        "use_tls": url.scheme == "smtp+tls" or (url.scheme == "smtp" and bool(user)),  # no password in the clear
        "timeout": 10,
    }
    return {
        "MAILERS": {"default": {"OPTIONS": server}} if url.hostname else {},
        "DEFAULT_FROM_EMAIL": address("JOBCACHE_EMAIL_FROM") or f"CareerVector <{sender}>",
    }
