"""What a reverse proxy may say about a request."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from config.middleware import Handler
from web.limits import is_trusted_proxy


def behind_proxy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Probes call a host by its own address, which no setting names.
        if request.path_info == "/healthz" or (request.path_info == "/metrics" and "Authorization" in request.headers):
            request.META["HTTP_HOST"] = "localhost"
        # Secure unless the proxy says otherwise, so that one which says nothing causes no loop of redirects.
        if settings.SECURE_SSL_REDIRECT:
            proxied = is_trusted_proxy(request.META.get("REMOTE_ADDR", ""))
            plain = proxied and request.headers.get("X-Forwarded-Proto") == "http"
            request.META["wsgi.url_scheme"] = "http" if plain else "https"
        return get_response(request)

    return middleware
