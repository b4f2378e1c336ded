"""Turns a zone's refusal into a page, for every view that lets one through."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return None
