"""JSON in and out of every API view: answers are msgspec types, and refusals share one shape."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response

from seam.messages.base import Refusal
from web.refusals import as_refusal, headers_of, status_of
from web.search.params import BadParameter

# Django's and DRF's texts are subclasses of str, or lazy.
_encoder = msgspec.json.Encoder(enc_hook=lambda text: "".join(text))


class Problem(msgspec.Struct, omit_defaults=True):
    """Why a request was refused, and the parameter at fault if there is one."""

    detail: str
    parameter: str | None = None


class Renderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> bytes:
        return b"" if data is None else _encoder.encode(data)


class AlwaysJSON(DefaultContentNegotiation):
    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type


def handle_exception(exception: Exception, context: dict[str, Any]) -> Response | None:
    # DRF's views load this module's classes as they are imported.
    from rest_framework.views import exception_handler

    if isinstance(exception := as_refusal(exception), Refusal):
        parameter = exception.name if isinstance(exception, BadParameter) else None
        return Response(Problem(str(exception), parameter), status=status_of(exception), headers=headers_of(exception))
    return exception_handler(exception, context)
