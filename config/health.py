"""`/healthz`: whether this process reaches each store."""

import redis
from django.db import Error, connections
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.connections import redis_client
from config.stores import ZONE_OF_ALIAS
from config.zoning import in_zone
from seam.messages.base import Unavailable
from zones.core.search.scope import current_index


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    checks = reach()
    # The index alone serves search, and an edge's database alone its stored lists, so either keeps a host in service.
    serving = any(answers for store, answers in checks.items() if store != "redis")
    status = "ok" if all(checks.values()) else "degraded" if serving else "down"
    passes = status == "ok" if "strict" in request.GET else serving
    return JsonResponse({"status": status, "checks": checks}, status=200 if passes else 503)


def reach() -> dict[str, bool]:
    with in_zone(None):
        databases = {alias: _database_answers(alias) for alias in ZONE_OF_ALIAS}
        return {**databases, "index": _index_opens(), "redis": _redis_answers()}


def _database_answers(alias: str) -> bool:
    try:
        with connections[alias].cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _index_opens() -> bool:
    try:
        current_index()
    except Unavailable, Error:
        return False
    return True


def _redis_answers() -> bool:
    try:
        return bool(redis_client().ping())
    except redis.RedisError:
        return False
