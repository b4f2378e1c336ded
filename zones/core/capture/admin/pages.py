"""Getting many boards in: from the directory of well-known employers, or from a file."""

import io
import json
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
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
from zones.core.console.lists import page
from zones.core.console.locality import is_from_this_machine
from zones.core.discovery import directory

SHOWN_REFUSALS = 20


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
    is_ours = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if settings.DEMO or not (is_ours and is_from_this_machine(request)) or Board.objects.exists():
        return redirect("admin:starter")
    directory.add_starter_boards()
    return redirect("/")


def starter(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        _start_or_cancel(request)
        return redirect("admin:starter")
    state = capture_state(GetCaptureState(exact=True))
    running = Run.objects.filter(state=Run.State.RUNNING).count()
    groups = {"Industry": directory.industries(), "Home country": directory.countries()}
    context = {"state": state, "read": state.boards - state.unread, "running": running, "groups": groups}
    return page(
        request, "capture/starter", title="Well-known employers", employers=len(directory.employers()), **context
    )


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
    return page(request, "capture/import", title="Import boards", typed=typed, problem=problem)
