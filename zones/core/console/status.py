"""How the instance is doing, for `jobcache status`, the console's front page and the metrics alike."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import Count
from django.template.defaultfilters import pluralize
from msgspec import Struct

from zones.core.backfill.models import Backfill
from zones.core.capture import health
from zones.core.capture.models import Ad, Board
from zones.core.console import hosts
from zones.core.console.times import relative
from zones.core.discovery.models import BoardReview
from zones.core.lanes.models import Lag, Participant, Quarantined
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.roles.models import Publication

ATTENTION = "Needs attention"
LATE = timedelta(minutes=5)  # an idle lane reports once a minute


class Lane(Struct):
    noun: str
    stream: str
    waiting: int
    lag_seconds: float  # the age of the oldest that waits
    checked_at: datetime


class Work(Struct):
    """What Core's database says."""

    corpus_version: int
    published_at: datetime | None
    backlog: dict[str, int]
    model_problem: str
    lanes: list[Lane]
    boards: dict[str, int]  # by state
    troubles: list[health.Trouble]
    failed_backfill: str  # the error, if the latest one failed


class Status(Struct):
    stores: dict[str, bool]
    hosts: list[hosts.Host] | None
    index_version: int | None  # this host's
    work: Work | None


def status(stores: dict[str, bool], *, now: datetime) -> Status:
    work = _work(now) if stores["core"] else None
    return Status(stores, hosts.running(settings.REDIS_URL), hosts.index_version(settings.INDEX_DIR), work)


def _work(now: datetime) -> Work:
    last = Publication.objects.order_by("number").last()
    boards = Board.objects.filter(removing=False).annotate(state=health.state())
    backfill = Backfill.objects.order_by("id").last()
    return Work(
        corpus_version=last.number if last else 0,
        published_at=last.published_at if last else None,
        backlog={
            "ads_to_publish": Ad.objects.filter(pending__isnull=False).count(),
            "titles_to_embed": TitleVector.objects.filter(vector=None).count(),
            "backfills": Backfill.objects.filter(state__in=(Backfill.State.WAITING, Backfill.State.RUNNING)).count(),
            "lists_to_recommend": Participant.objects.filter(due__isnull=False).count(),
            "boards_to_review": BoardReview.objects.filter(decided_at=None).count(),
            "quarantined_facts": Quarantined.objects.count(),
        },
        model_problem=Encoder.objects.exclude(error="").values_list("error", flat=True).first() or "",
        lanes=[
            Lane(lag.noun, lag.stream, lag.waiting, (now - (lag.oldest or now)).total_seconds(), lag.checked_at)
            for lag in Lag.objects.order_by("noun", "stream")
        ],
        boards=dict(boards.values_list("state").annotate(count=Count("id")).order_by("-count")),
        troubles=health.troubles(),
        failed_backfill=backfill.error if backfill and backfill.state == Backfill.State.FAILED else "",
    )


class Line(NamedTuple):
    name: str
    text: str
    page: str = ""  # under /admin/
    advice: str = ""  # a line that has some needs attention


def describe(status: Status, *, now: datetime) -> dict[str, list[Line]]:
    """The same in words, by section, with what needs attention drawn to the top."""
    sections = {"Services": list(_services(status))}
    if work := status.work:
        sections["Boards"] = list(_boards(work))
        sections["Corpus"] = list(_corpus(status, work, now))
        sections["Waiting"] = list(_backlog(work))
        sections["Users' activity"] = list(_lanes(work, now)) or [Line("Collected", "not yet")]
    urgent = [line for lines in sections.values() for line in lines if line.advice]
    calm = {title: [line for line in lines if not line.advice] for title, lines in sections.items()}
    return {title: lines for title, lines in {ATTENTION: urgent, **calm}.items() if lines}


def _services(status: Status) -> Iterator[Line]:
    if away := [name for name, answers in status.stores.items() if not answers]:
        yield Line(
            "Stores", f"out of reach: {', '.join(away)}", advice="The rest is served. `jobcache up` logs the cause."
        )
    else:
        yield Line("Stores", "all answer")
    if not status.hosts:
        yield Line("Processes", "unknown without Redis" if status.hosts is None else "`jobcache up` is not running")
        return
    for host in status.hosts:
        programs = ", ".join(name if runs else f"{name} (restarting)" for name, runs in host.programs.items())
        index = "" if host.index_version is None else f"; index at version {host.index_version:,}"
        advice = "" if all(host.programs.values()) else "`jobcache up` on that host logs why it stopped."
        yield Line(f"Host {host.name}", f"{programs}{index}; in {host.folder}", advice=advice)
    needed = {"web server", "scheduler", "default worker", "embed worker", "capture worker"}
    present = {name for host in status.hosts for name in host.programs} | {"capture worker" if settings.DEMO else ""}
    if needed - present:
        yield Line("No host runs", ", ".join(sorted(needed - present)), advice="Start it with `jobcache up --only`.")
    if len({host.secret_mark for host in status.hosts}) > 1:
        yield Line("Secrets", "the hosts' differ", advice="Give each the same JOBCACHE_SECRET.")


def _corpus(status: Status, work: Work, now: datetime) -> Iterator[Line]:
    published = f"{work.corpus_version:,}, published {relative(work.published_at, now)}" if work.published_at else ""
    yield Line("Version", published or "0: no ads yet")
    behind = work.corpus_version - (status.index_version or 0)
    held = "not built" if status.index_version is None else f"version {status.index_version:,}"
    yield Line("This host's index", f"{held}, {behind:,} behind" if behind > 0 else "up to date")


_QUEUES = {
    "backfills": ("core/backfill/", ""),
    "boards_to_review": ("core/boardreview/", "Approve or decline each. None is captured until you do."),
    "quarantined_facts": ("core/quarantined/", "They do not count for recommendations. Retry or discard them."),
}


def _backlog(work: Work) -> Iterator[Line]:
    for name, count in work.backlog.items():
        page, advice = _QUEUES.get(name, ("", ""))
        text = f"{count:,} waiting" if count and advice else f"{count:,}"
        yield Line(name.replace("_", " ").capitalize(), text, page, advice if count else "")
    if work.failed_backfill:
        yield Line("A backfill failed", work.failed_backfill, "core/backfill/", "Run it again: it goes on from there.")
    if work.model_problem:
        yield Line("Model", work.model_problem, advice="Search by words works meanwhile. Check JOBCACHE_MODEL.")


def _lanes(work: Work, now: datetime) -> Iterator[Line]:
    for noun in dict.fromkeys(lane.noun for lane in work.lanes):
        lanes = [lane for lane in work.lanes if lane.noun == noun]
        waiting, lag = sum(lane.waiting for lane in lanes), max(lane.lag_seconds for lane in lanes)
        checked = min(lane.checked_at for lane in lanes)
        text = f"{waiting:,} waiting, the oldest for {lag:,.0f} s" if waiting else "nothing waiting"
        late = lag > LATE.total_seconds() or now - checked > LATE
        advice = "Recommendations and erasures wait for the default worker. `jobcache run_lanes` does a round now."
        yield Line(f"From {noun}s", f"{text}; checked {relative(checked, now)}", "core/lag/", advice if late else "")


def _boards(work: Work) -> Iterator[Line]:
    yield Line("All", f"{total:,}" if (total := sum(work.boards.values())) else "none added yet", "core/board/")
    for state, count in work.boards.items():
        yield Line(state, f"{count:,}", f"core/board/?{urlencode({'state': state})}")
    for trouble in work.troubles:
        yield _trouble(trouble, others=sum(each.state == trouble.state for each in work.troubles) > 1)


def _trouble(trouble: health.Trouble, *, others: bool) -> Line:
    kind = f"{trouble.platform} " if trouble.platform else "other " if others else ""
    query = {"state": trouble.state} | ({"platform": trouble.platform} if trouble.platform else {})
    is_one_cause = trouble.platform or trouble.boards == 1
    return Line(
        f"{trouble.state}: {trouble.boards:,} {kind}board{pluralize(trouble.boards)}",
        f"{'Such as ' * (trouble.boards > 1)}{trouble.example}: {trouble.problem or 'no answer.'}",
        f"core/board/?{urlencode(query)}",
        health.advice(trouble.state, trouble.problem if is_one_cause else ""),
    )
