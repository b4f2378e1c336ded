"""The HTTP endpoint of a toolbox. Each zone subclasses it, which holds the tools to that zone's database."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.views import APIView

from web.mcp.tools import Toolbox
from web.private import refuse_cross_site


class McpView(APIView):
    """Only POST, since a stateless server has no stream to open and no session to end."""

    toolbox: Toolbox
    schema: Any = None  # it lists its own tools

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        try:
            refuse_cross_site(request)
        except PermissionDenied:
            raise PermissionDenied("A page of another Origin may not call this server.") from None
        super().initial(request, *args, **kwargs)

    def context(self) -> tuple[object, ...]:
        """What each tool gets before the model's arguments."""
        return ()

    def post(self, request: Request) -> HttpResponse:
        from web.mcp.server import answer

        return answer(request, self.toolbox, lambda name, given: self.toolbox.call(name, given, *self.context()))
