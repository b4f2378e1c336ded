"""Keys and facts never travel in an export, but the choice to have none does."""

from django.utils import timezone

from seam.edge.outbox import is_learning
from seam.messages.base import Message
from zones.careervector.privacy.operations import set_learning
from zones.careervector.workspaces.models import EDGE, Workspace


class Part(Message, frozen=True):
    learning: bool = True


def export(workspace: Workspace) -> Part:
    return Part(is_learning(EDGE, workspace))


def restore(workspace: Workspace, part: Part) -> None:
    if not part.learning:  # a file never turns it on
        set_learning(workspace, False, now=timezone.now())
