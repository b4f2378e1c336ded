"""A toolbox served by the official SDK, over HTTP from a WSGI thread or over stdio."""

import logging
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import version
from threading import Thread
from typing import Any

import anyio
import msgspec
from asgiref.sync import async_to_sync, sync_to_async
from django.http import HttpRequest, HttpResponse
from mcp import types
from mcp.server.lowlevel.server import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from seam.messages.base import Refusal
from web.mcp.tools import Toolbox

Call = Callable[[str, Mapping[str, Any]], msgspec.Struct]

VERSION = version("jobcache")
# Django has checked the host, and the view the origin. The SDK's own check knows only a fixed list.
_CHECKED_ALREADY = TransportSecuritySettings(enable_dns_rebinding_protection=False)

logging.getLogger("mcp").setLevel(logging.CRITICAL)  # its warnings quote what the client sent


@cache
def _listed(toolbox: Toolbox) -> dict[str, types.Tool]:
    return {
        name: types.Tool(
            name=name,
            title=name.replace("_", " ").capitalize(),
            description=tool.description,
            input_schema=tool.input_schema(),
            output_schema=tool.output_schema(),
            annotations=types.ToolAnnotations(
                read_only_hint=tool.effect == "reads", destructive_hint=tool.effect == "destroys", open_world_hint=False
            ),
        )
        for name, tool in toolbox.tools.items()
    }


def _result(call: Call, name: str, arguments: Mapping[str, Any]) -> types.CallToolResult:
    try:
        answer = msgspec.json.encode(call(name, arguments))
    except Refusal as refusal:
        return types.CallToolResult(content=[types.TextContent(text=str(refusal))], is_error=True)
    except Exception:
        logging.getLogger("django.request").exception("A tool failed.")  # this logger leaves out the input
        return types.CallToolResult(content=[types.TextContent(text="The server failed to answer.")], is_error=True)
    return types.CallToolResult(
        content=[types.TextContent(text=answer.decode())], structured_content=msgspec.json.decode(answer)
    )


def _server(toolbox: Toolbox, call: Call) -> Server[Any]:
    tools = _listed(toolbox)

    async def list_tools(context: Any, given: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=list(tools.values()))

    async def call_tool(context: Any, given: types.CallToolRequestParams) -> types.CallToolResult:
        # Back in the request's own thread, with its database connections and its zone.
        return await sync_to_async(_result)(call, given.name, given.arguments or {})

    return Server(
        toolbox.name,
        version=VERSION,
        instructions=toolbox.instructions,
        get_tool_input_schema=lambda name: tools[name].input_schema if name in tools else None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def answer(request: HttpRequest, toolbox: Toolbox, call: Call) -> HttpResponse:
    """Each request has a server, a lifespan and an event loop of its own, so threads share nothing that changes."""
    manager = StreamableHTTPSessionManager(
        _server(toolbox, call), json_response=True, stateless=True, security_settings=_CHECKED_ALREADY
    )
    headers = [(name.lower().encode(), value.encode()) for name, value in request.headers.items()]
    scope = {"type": "http", "method": "POST", "path": request.path, "query_string": b"", "headers": headers}
    start, *parts = async_to_sync(_exchange)(manager, scope, request.body)
    return HttpResponse(
        b"".join(part.get("body", b"") for part in parts),
        status=start["status"],
        headers={name.decode(): value.decode() for name, value in start["headers"]},
    )


async def _exchange(manager: StreamableHTTPSessionManager, scope: dict[str, Any], body: bytes) -> list[Any]:
    """The ASGI messages that answer one request."""
    unread, sent = [{"type": "http.request", "body": body}], []

    async def receive() -> Any:
        return unread.pop() if unread else await anyio.sleep_forever()

    async def send(message: Any) -> None:
        sent.append(message)

    async with manager.run():
        await manager.handle_request(scope, receive, send)
    return sent


def serve_stdio(toolbox: Toolbox, call: Call) -> None:
    """Until the client closes standard input."""
    server = _server(toolbox, call)

    async def serve() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    # A read of standard input cannot be cancelled, so on the main thread the loop would outwait a signal to stop.
    loop = Thread(target=anyio.run, args=[serve], daemon=True)
    loop.start()
    loop.join()
