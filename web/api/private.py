"""The base of both edges' private API views: a bearer token opens exactly one participant."""

from typing import Any

import msgspec
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from seam.edge.models import Link
from seam.messages.base import Invalid
from web.api.base import Problem
from web.private import Door, keep_private


def decode[BodyT](body: bytes, type_: type[BodyT], what: str = "The request's JSON") -> BodyT:
    """Raises `Invalid`, naming the field at fault."""
    if b"\\u0000" in body.replace(b"\\\\", b""):
        raise Invalid(f"{what} holds a NUL character, which cannot be stored.")
    try:
        return msgspec.json.decode(body, type=type_)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Invalid(f"{what} cannot be used: {error}.") from None
    except RecursionError:
        raise Invalid(f"{what} is nested too deeply.") from None


class BearerSchema(AutoSchema):
    def get_auth(self) -> list[dict[str, list[str]]]:
        scheme = {"type": "http", "scheme": "bearer", "description": "The part of a link after the #."}
        self.registry.register_on_missing(
            ResolvedComponent("token", ResolvedComponent.SECURITY_SCHEMA, scheme, "token")
        )
        return [{"token": []}]

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        refusals = {status: self._get_response_for_code(Problem, status) for status in ("401", "429")}
        return dict(sorted((refusals | super()._get_response_bodies(direction)).items()))


class UncachedAPI(APIView):
    def finalize_response(self, request: Request, response: Response, *args: Any, **kwargs: Any) -> Response:
        keep_private(response)
        return super().finalize_response(request, response, *args, **kwargs)


class PrivateAPI(UncachedAPI):
    door: Door
    link: Link
    schema = BearerSchema()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        link = self.door.open(request, token.strip() if scheme.lower() == "bearer" else "")
        if link is None:
            raise NotAuthenticated("This needs a token that opens something, sent as Authorization: Bearer TOKEN.")
        self.link = link

    def get_authenticate_header(self, request: Request) -> str:
        return "Bearer"

    def body[BodyT](self, type_: type[BodyT]) -> BodyT:
        """The JSON body as a msgspec type. No body counts as `{}`."""
        return decode(self.request.body or b"{}", type_)
