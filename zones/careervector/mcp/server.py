"""CareerVector's tools as one server. Each gets the workspace that the token opens, and none can name another."""

from django.utils import timezone

from seam.edge.participants import open_link
from seam.messages.base import NotFound
from web.mcp.roles import ADS_TEXT
from web.mcp.tools import Toolbox
from web.private import token_in
from zones.careervector.mcp import finding, tracker
from zones.careervector.workspaces.models import EDGE, Workspace

TOOLS = Toolbox(
    "careervector",
    "One person's private job search: their profile and résumé, roles matched against them, recommendations (RADAR), "
    "and their application tracker. Start with get_profile. A role is a public job; a tracked job has an id of its "
    f"own, starting with j. Nothing here sends an application. {ADS_TEXT}",
    finding.TOOLS.tools | tracker.TOOLS.tools,
)


def workspace_of(link: str) -> Workspace:
    """For stdio, where no request carries a token and whoever runs the command could read the database anyway."""
    if (opened := open_link(EDGE, token_in(link), now=timezone.now())) is None:
        raise NotFound("JOBCACHE_TOKEN opens no workspace. Set it to a workspace's link, or to the part after its #.")
    return opened.participant
