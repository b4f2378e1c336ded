"""A whole workspace as one versioned JSON file, made of each feature's `portable.Part`."""

from datetime import datetime
from functools import cache
from types import ModuleType
from typing import Any, Protocol

import msgspec
from django.db import DataError, IntegrityError
from django.http import HttpResponse

from seam.features import from_each_feature
from seam.messages.base import Invalid
from web import downloads
from web.api.private import decode
from zones.careervector.facts import note_profile
from zones.careervector.workspaces.models import EDGE, Workspace
from zones.careervector.workspaces.operations import create_workspace

FORMAT = "careervector-workspace"
VERSION = 1
MAX_BYTES = 100 * 2**20
MAX_VALUES = 6_000_000  # a tracked job has about 600; each takes tens of bytes in memory, however short it is


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Heading(msgspec.Struct):
    format: object = None
    version: object = None


@cache
def _features() -> dict[str, ModuleType]:
    return {module.__name__.split(".")[-2]: module for module in from_each_feature("zones.careervector", "portable")}


@cache
def _file_type() -> Any:
    """Unknown parts are refused, since skipping one would lose it."""
    parts = [(name, module.Part | None, None) for name, module in _features().items()]
    fields: list[Any] = [("format", str), ("version", int), ("exported_at", datetime), *parts]
    return msgspec.defstruct("Export", fields, forbid_unknown_fields=True)


@EDGE.atomic()
def export_workspace(workspace: Workspace, *, now: datetime) -> bytes:
    EDGE.lock(workspace)
    parts = {name: module.export(workspace) for name, module in _features().items()}
    return msgspec.json.encode(_file_type()(FORMAT, VERSION, now, **parts))


def download(workspace: Workspace, *, now: datetime) -> HttpResponse:
    return downloads.download(
        export_workspace(workspace, now=now), f"careervector-{now:%Y-%m-%d}.json", "application/json"
    )


def import_workspace(file: Readable, *, now: datetime) -> tuple[Workspace, str]:
    """Into a new workspace, so that nothing is overwritten; whole, or not at all."""
    exported = _read(file)
    try:
        with EDGE.atomic():
            workspace, token = create_workspace(now=now)
            for name, module in _features().items():
                if (part := getattr(exported, name)) is not None:
                    module.restore(workspace, part)
            note_profile(workspace)
    except DataError, IntegrityError:
        raise Invalid("This export was edited: it holds a value that is too long, or one entry twice.") from None
    return workspace, token


def _read(file: Readable) -> Any:
    data = file.read(MAX_BYTES + 1).removeprefix(b"\xef\xbb\xbf")
    if len(data) > MAX_BYTES:
        raise Invalid(f"An export can be at most {MAX_BYTES // 2**20} MB.")
    if sum(map(data.count, (b",", b"[", b"{"))) > MAX_VALUES:
        raise Invalid(f"An export can hold at most {MAX_VALUES:,} values.")
    if not data.lstrip().startswith(b"{") or (heading := decode(data, Heading, "This file")).format != FORMAT:
        raise Invalid("This file is not a workspace's export. Choose the .json file that Settings gave you.")
    if heading.version != VERSION:
        raise Invalid(f"This export is of another version, and this site reads version {VERSION}.")
    return decode(data, _file_type(), "This export")
