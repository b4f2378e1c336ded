from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from zones.core.console.loopback import is_loopback

_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via")


def is_from_this_machine(request: HttpRequest) -> bool:
    """Behind a proxy on this machine everyone comes from loopback, so there nobody counts."""
    hosts = (request.META.get("REMOTE_ADDR", ""), urlsplit(settings.BASE_URL).hostname or "")
    proxied = settings.TRUSTED_PROXIES or any(name in request.headers for name in _SET_BY_PROXIES)
    return all(map(is_loopback, hosts)) and not proxied
