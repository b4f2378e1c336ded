"""`/healthz`: whether this process reaches each store."""

import redis
from django.db import Error, connections
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.connections import redis_client
from config.stores import ZONE_OF_ALIAS


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    databases = {alias: _database_answers(alias) for alias in ZONE_OF_ALIAS}
    checks = {**databases, "redis": _redis_answers()}
    # Without Redis, background work waits but pages are served, so a load balancer should keep this host.
    serving = all(databases.values())
    status = "ok" if all(checks.values()) else "degraded" if serving else "down"
    return JsonResponse({"status": status, "checks": checks}, status=200 if serving else 503)


def _database_answers(alias: str) -> bool:
    try:
        with connections[alias].cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True


def _redis_answers() -> bool:
    try:
        return bool(redis_client().ping())
    except redis.RedisError:
        return False
