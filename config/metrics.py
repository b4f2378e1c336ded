"""`/metrics`, for Prometheus. Requests are labelled by route pattern, so no figure tells of a person."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector

from config.health import reach
from config.middleware import Handler
from zones.core.console.locality import is_from_this_machine
from zones.core.console.status import Status, status

_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)

_own = CollectorRegistry()
_requests = Counter("jobcache_requests", "Requests answered.", ("route", "method", "status"), registry=_own)
_seconds = Histogram("jobcache_request_seconds", "Time to answer.", ("route",), buckets=_BUCKETS, registry=_own)


def measure(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = get_response(request)
        unrouted = settings.STATIC_URL if request.path.startswith(settings.STATIC_URL) else "none"
        route = f"/{request.resolver_match.route}" if request.resolver_match else unrouted
        _requests.labels(route, request.method if request.method in _METHODS else "other", response.status_code).inc()
        _seconds.labels(route).observe(time.perf_counter() - started)
        return response

    return middleware


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not _may_read(request):
        raise Http404
    # Under `up`, each web process keeps its counts in a file there, and any of them reports the sum.
    counts = MultiProcessCollector(None) if os.environ.get("PROMETHEUS_MULTIPROC_DIR") else _own
    body = generate_latest(counts) + generate_latest(_Gauges(status(reach(), now=timezone.now())))
    return HttpResponse(body, content_type="text/plain; version=0.0.4; charset=utf-8")


def _may_read(request: HttpRequest) -> bool:
    if settings.METRICS_TOKEN or "Authorization" in request.headers:
        given = request.headers.get("Authorization", "")
        return bool(settings.METRICS_TOKEN) and constant_time_compare(given, f"Bearer {settings.METRICS_TOKEN}")
    return is_from_this_machine(request)


@dataclass
class _Gauges:
    status: Status

    def collect(self) -> Iterator[GaugeMetricFamily]:
        stores, work = self.status.stores, self.status.work
        yield _gauge("store_up", "Whether this host reaches a store.", "store", stores)
        yield _gauge("index_version", "Of this host's index.", "", {"": self.status.index_version or 0})
        programs: dict[str, int] = {}
        for host in self.status.hosts or ():
            programs |= {name: programs.get(name, 0) + runs for name, runs in host.programs.items()}
        yield _gauge("programs", "Hosts on which a program runs.", "program", programs)
        if work is None:
            return
        yield _gauge("corpus_version", "The last batch published.", "", {"": work.corpus_version})
        yield _gauge("backlog", "Work that is due.", "kind", work.backlog)
        yield _gauge("boards", "Boards in each state.", "state", work.boards)
        lanes = {f"{lane.noun} {lane.stream}": lane for lane in work.lanes}
        for name, meaning, read in (
            ("lane_waiting", "Facts or erasures at an edge.", lambda lane: lane.waiting),
            ("lane_lag_seconds", "The age of the oldest of those.", lambda lane: lane.lag_seconds),
            ("lane_checked_timestamp_seconds", "When a worker last looked.", lambda lane: lane.checked_at.timestamp()),
        ):
            yield _gauge(name, meaning, "lane", {key: read(lane) for key, lane in lanes.items()})


def _gauge(name: str, meaning: str, label: str, values: dict) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"jobcache_{name}", meaning, labels=[label] if label else [])
    for key, value in values.items():
        family.add_metric([key] if label else [], value)
    return family
