"""How the instance is doing, for `jobcache status`, the console's front page and the metrics alike."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import Count
from django.template.defaultfilters import pluralize
from django.utils.timesince import timesince
from msgspec import Struct

from zones.core.backfill.models import Backfill
from zones.core.capture import health
from zones.core.capture.models import Ad, Board
from zones.core.console import hosts
from zones.core.lanes.models import Lag, Participant, Quarantined
from zones.core.meaning.models import Encoder, TitleVector
from zones.core.roles.models import Publication

TROUBLED = ("Failing", "Partial", "No connection")
SHOWN_BOARDS = 10
LATE = timedelta(minutes=5)  # an idle lane reports once a minute


class Lane(Struct):
    noun: str
    stream: str
    waiting: int
    lag_seconds: float  # the age of the oldest that waits
    checked_at: datetime


class FailingBoard(Struct):
    id: int
    name: str
    problem: str


class Work(Struct):
    """What Core's database says."""

    corpus_version: int
    published_at: datetime | None
    backlog: dict[str, int]
    model_problem: str
    lanes: list[Lane]
    boards: dict[str, int]  # by state
    failing_boards: list[FailingBoard]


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
    boards = Board.objects.annotate(state=health.state())
    worst = boards.filter(state__in=TROUBLED).order_by("-failures", "id")[:SHOWN_BOARDS]
    return Work(
        corpus_version=last.number if last else 0,
        published_at=last.published_at if last else None,
        backlog={
            "ads_to_publish": Ad.objects.filter(pending__isnull=False).count(),
            "titles_to_embed": TitleVector.objects.filter(vector=None).count(),
            "backfills": Backfill.objects.filter(state__in=(Backfill.State.WAITING, Backfill.State.RUNNING)).count(),
            "lists_to_recommend": Participant.objects.filter(due__isnull=False).count(),
            "quarantined_facts": Quarantined.objects.count(),
        },
        model_problem=Encoder.objects.exclude(error="").values_list("error", flat=True).first() or "",
        lanes=[
            Lane(lag.noun, lag.stream, lag.waiting, (now - (lag.oldest or now)).total_seconds(), lag.checked_at)
            for lag in Lag.objects.order_by("noun", "stream")
        ],
        boards=dict(boards.values_list("state").annotate(count=Count("id")).order_by("-count")),
        failing_boards=[FailingBoard(board.pk, str(board), board.problem) for board in worst],
    )


class Line(NamedTuple):
    name: str
    text: str
    trouble: bool = False
    page: str = ""  # under /admin/


def describe(status: Status, *, now: datetime) -> dict[str, list[Line]]:
    """The same in words, by section."""
    sections = {"Services": list(_services(status))}
    if work := status.work:
        sections["Corpus"] = list(_corpus(status, work, now))
        sections["Backlog"] = list(_backlog(work))
        sections["Slow lane"] = list(_lanes(work, now)) or [Line("Lag", "no round has run yet")]
        sections["Boards"] = list(_boards(work))
    return sections


def _ago(moment: datetime, now: datetime) -> str:
    if now - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, now, depth=1)} ago".replace("\xa0", " ")


def _services(status: Status) -> Iterator[Line]:
    away = [name for name, answers in status.stores.items() if not answers]
    yield Line("Stores", f"out of reach: {', '.join(away)}" if away else "all answer", bool(away))
    if not status.hosts:
        yield Line("Processes", "unknown without Redis" if status.hosts is None else "`jobcache up` is not running")
        return
    for host in status.hosts:
        programs = ", ".join(name if runs else f"{name} (restarting)" for name, runs in host.programs.items())
        index = "" if host.index_version is None else f"; index at version {host.index_version:,}"
        yield Line(host.name, f"{programs}{index}; in {host.folder}", not all(host.programs.values()))
    needed = {"web server", "scheduler", "default worker", "embed worker", "capture worker"}
    present = {name for host in status.hosts for name in host.programs} | {"capture worker" if settings.DEMO else ""}
    if needed - present:
        yield Line("No host runs", ", ".join(sorted(needed - present)), True)
    if len({host.secret_mark for host in status.hosts}) > 1:
        yield Line("Secrets", "the hosts' differ: give each the same JOBCACHE_SECRET", True)


def _corpus(status: Status, work: Work, now: datetime) -> Iterator[Line]:
    published = f"{work.corpus_version:,}, published {_ago(work.published_at, now)}" if work.published_at else ""
    yield Line("Version", published or "0: no ads yet")
    behind = work.corpus_version - (status.index_version or 0)
    held = "not built" if status.index_version is None else f"version {status.index_version:,}"
    yield Line("This host's index", f"{held}, {behind:,} behind" if behind > 0 else "up to date")


def _backlog(work: Work) -> Iterator[Line]:
    pages = {"backfills": "core/backfill/", "quarantined_facts": "core/quarantined/"}
    for name, count in work.backlog.items():
        trouble = bool(count) and name == "quarantined_facts"
        yield Line(name.replace("_", " ").capitalize(), f"{count:,}", trouble, pages.get(name, ""))
    if work.model_problem:
        yield Line("Model", work.model_problem, True)


def _lanes(work: Work, now: datetime) -> Iterator[Line]:
    for noun in dict.fromkeys(lane.noun for lane in work.lanes):
        lanes = [lane for lane in work.lanes if lane.noun == noun]
        waiting, lag = sum(lane.waiting for lane in lanes), max(lane.lag_seconds for lane in lanes)
        checked = min(lane.checked_at for lane in lanes)
        text = f"{waiting:,} waiting, the oldest for {lag:,.0f} s" if waiting else "nothing waiting"
        late = lag > LATE.total_seconds() or now - checked > LATE
        yield Line(f"{noun.capitalize()}s", f"{text}; checked {_ago(checked, now)}", late, "core/lag/")


def _boards(work: Work) -> Iterator[Line]:
    total, states = sum(work.boards.values()), ", ".join(f"{n:,} {state.lower()}" for state, n in work.boards.items())
    yield Line(f"{total:,} board{pluralize(total)}", states or "none added yet", page="core/board/")
    for board in work.failing_boards:
        yield Line(board.name, board.problem, True, f"core/board/{board.id}/change/")
