"""The tracker's part of a workspace's export. The calendar's token is left out, as every token is."""

from typing import Annotated

from django.utils import timezone
from msgspec import Meta, Struct

from seam.messages.base import Invalid
from zones.careervector.tracker.importing import import_entries
from zones.careervector.tracker.queries import entries
from zones.careervector.tracker.types import MAX_JOBS, Entry
from zones.careervector.workspaces.models import Workspace


class TrackerPart(Struct):
    jobs: Annotated[list[Entry], Meta(max_length=MAX_JOBS)] = []


Part = TrackerPart


def export(workspace: Workspace) -> Part:
    return Part(entries(workspace, with_ads=True))


def restore(workspace: Workspace, part: Part) -> None:
    rows = ((f"Job {number} of the tracker", entry) for number, entry in enumerate(part.jobs, 1))
    for problem in import_entries(workspace, rows, now=timezone.now()).problems:
        raise Invalid(f"{problem.where}: {problem.cause}")
