"""Getting many boards in: from the directory of well-known employers, or from a file."""

import io
import json
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from seam.messages.capture import GetCaptureState
from seam.tables import UnreadableFile
from zones.core.capture.board_file import import_boards
from zones.core.capture.boards import cancel_runs, start_runs
from zones.core.capture.models import Board, Run
from zones.core.capture.queries import capture_state
from zones.core.capture.summaries import counted
from zones.core.discovery import directory

SHOWN_REFUSALS = 20
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_SET_BY_PROXIES = ("Forwarded", "X-Forwarded-For", "X-Real-Ip", "Via")


def urls(site: admin.AdminSite) -> list[URLPattern]:
    return [
        path("first-run/", first_run),
        path("starter/", site.admin_view(starter), name="starter"),
        path("import/", site.admin_view(importing), name="import-boards"),
    ]


@csrf_exempt  # public pages set no cookie; the Origin is checked in its place
@require_POST
def first_run(request: HttpRequest) -> HttpResponse:
    """The button of an empty instance. Anyone but a person at this very machine is sent to sign in."""
    if settings.DEMO or not _is_at_this_machine(request) or Board.objects.exists():
        return redirect("admin:starter")
    directory.add_starter_boards()
    return redirect("/")


def _is_at_this_machine(request: HttpRequest) -> bool:
    ours = f"{request.scheme}://{request.get_host()}"
    hosts = (request.META.get("REMOTE_ADDR"), urlsplit(ours).hostname, urlsplit(settings.BASE_URL).hostname)
    return (
        all(host in _LOOPBACK for host in hosts)
        and request.headers.get("Origin") == ours
        and not any(name in request.headers for name in _SET_BY_PROXIES)
    )


def starter(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _start_or_cancel(request)
        return redirect("admin:starter")
    state = capture_state(GetCaptureState(exact=True))
    running = Run.objects.filter(state=Run.State.RUNNING).count()
    groups = {"Industry": directory.industries(), "Home country": directory.countries()}
    context = {"state": state, "read": state.boards - state.unread, "running": running, "groups": groups}
    return _page(request, "starter", "Well-known employers", context | {"employers": len(directory.employers())})


def _start_or_cancel(request: HttpRequest) -> None:
    if "cancel" in request.POST:
        cancelled = cancel_runs(Board.objects.all(), now=timezone.now())
        messages.success(request, f"Cancelled {counted(cancelled, 'run')}. To stop a board for good, pause it.")
    elif settings.DEMO:
        messages.error(request, "The demo captures nothing. Run `jobcache up --starter` for real ads.")
    else:
        try:
            added = directory.add_starter_boards(request.POST.getlist("tag"))
        except directory.UnknownTag as error:
            messages.error(request, str(error))
        else:
            start_runs(Board.objects.filter(tried_at=None), Run.Lane.SWEEP, now=timezone.now())
            messages.success(request, f"Added {counted(len(added), 'board')}.")


def importing(request: HttpRequest) -> HttpResponse:
    typed, problem = request.POST.get("addresses", ""), ""
    if request.method == "POST":
        upload: Any = request.FILES.get("file")
        lines = "".join(f"{json.dumps({'url': line.strip()})}\n" for line in typed.splitlines() if line.strip())
        try:
            imported = import_boards(*(upload.file, upload.name) if upload else (io.BytesIO(lines.encode()), "a.jsonl"))
        except UnreadableFile as error:
            problem = f"Nothing was imported: {error}."
        else:
            left_out = f" Left out: {counted(len(imported.refused), 'row')}." * bool(imported.refused)
            messages.success(request, f"Added {counted(imported.new, 'board')}; {imported.known:,} known.{left_out}")
            for row in imported.refused[:SHOWN_REFUSALS]:
                messages.warning(request, str(row))
            return redirect("admin:core_board_changelist")
    return _page(request, "import", "Import boards", {"typed": typed, "problem": problem})


def _page(request: HttpRequest, name: str, title: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, f"admin/capture/{name}.html", admin.site.each_context(request) | {"title": title} | context)
