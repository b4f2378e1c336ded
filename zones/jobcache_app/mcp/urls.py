from django.urls import path

from web.mcp.views import McpView
from zones.jobcache_app.mcp.tools import TOOLS


class Endpoint(McpView):
    toolbox = TOOLS


urlpatterns = [path("mcp/jobcache", Endpoint.as_view())]
