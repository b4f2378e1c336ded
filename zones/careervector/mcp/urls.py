from django.urls import path

from web.mcp.views import McpView
from zones.careervector.mcp.server import TOOLS
from zones.careervector.workspaces.access import WorkspaceAPI


class Endpoint(McpView, WorkspaceAPI):
    toolbox = TOOLS

    def context(self) -> tuple[object, ...]:
        return (self.workspace,)


urlpatterns = [path("mcp/careervector", Endpoint.as_view())]
