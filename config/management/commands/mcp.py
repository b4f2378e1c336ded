import os
from collections.abc import Mapping
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import close_old_connections
from msgspec import Struct

from config.zoning import in_zone
from seam.messages.base import NotFound
from web.mcp.server import serve_stdio
from zones.careervector.mcp import server as careervector
from zones.jobcache_app.mcp import tools as jobcache


class Command(BaseCommand):
    help = """Serve a product's MCP tools to a desktop client, over standard input and output.
        careervector opens the workspace whose link or token is in JOBCACHE_TOKEN."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("product", choices=["jobcache", "careervector"])

    def handle(self, *arguments: str, product: str, **options: Any) -> None:
        if product == "jobcache":
            serve_stdio(jobcache.TOOLS, _call_jobcache)
            return
        try:
            careervector.workspace_of(_token())
        except NotFound as refusal:
            raise CommandError(refusal) from None
        serve_stdio(careervector.TOOLS, _call_careervector)


def _token() -> str:
    """Not an argument, which every user of the machine could read."""
    return os.environ.get("JOBCACHE_TOKEN", "")


def _call_jobcache(name: str, arguments: Mapping[str, Any]) -> Struct:
    close_old_connections()  # a client stays for days, and may outlast a restart of the database
    with in_zone("jobcache_app"):
        return jobcache.TOOLS.call(name, arguments)


def _call_careervector(name: str, arguments: Mapping[str, Any]) -> Struct:
    close_old_connections()
    with in_zone("careervector"):  # the link is opened anew, so that revoking it takes effect at once
        return careervector.TOOLS.call(name, arguments, careervector.workspace_of(_token()))
