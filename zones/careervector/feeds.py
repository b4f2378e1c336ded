"""Private feeds: an address whose token reads one feed of one workspace, and opens nothing else."""

import secrets
from datetime import datetime
from typing import ClassVar

from django.db import models
from django.http import HttpRequest

from seam.edge.participants import digest
from seam.messages.base import NotFound
from web.limits import GUESSING
from zones.careervector.workspaces.access import DOOR
from zones.careervector.workspaces.models import Workspace


class PrivateFeed(models.Model):
    """Each kind of feed has a table of its own, so that no token fits another."""

    PATH: ClassVar[str]  # with {} for the token

    workspace = models.OneToOneField(Workspace, models.DB_CASCADE, primary_key=True, related_name="%(class)s")
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()

    class Meta:
        abstract = True

    @classmethod
    def issue(cls, request: HttpRequest, workspace: Workspace, *, now: datetime) -> str:
        """The address. It replaces any earlier one, and cannot be shown again."""
        token = secrets.token_urlsafe(24)
        cls._default_manager.update_or_create(
            workspace=workspace, defaults={"digest": digest(token), "created_at": now}
        )
        return DOOR.absolute(request, cls.PATH.format(token))

    @classmethod
    def revoke(cls, workspace: Workspace) -> None:
        cls._default_manager.filter(workspace=workspace).delete()

    @classmethod
    def issued_at(cls, workspace: Workspace) -> datetime | None:
        return cls._default_manager.filter(workspace=workspace).values_list("created_at", flat=True).first()

    @classmethod
    def open(cls, request: HttpRequest, token: str) -> Workspace:
        feed = cls._default_manager.select_related("workspace").filter(digest=digest(token)).first()
        if feed is None:
            GUESSING.spend(request)
            raise NotFound("There is no feed at this address.")
        return feed.workspace
