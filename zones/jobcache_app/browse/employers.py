"""Asking for an employer, and the state of capture. No cookie is set, and nobody is recorded."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from seam.messages.capture import CaptureState, GetCaptureState
from web.api.base import Problem
from web.api.employers import Asked, asked
from web.api.private import decode
from web.employers import Ask, AskPage, Progress, ask
from web.private import refuse_cross_site
from zones.jobcache_app.browse.pages import LINKS
from zones.jobcache_app.core import core

page = AskPage.as_view(core=core, links=LINKS)
progress = Progress.as_view(core=core, links=LINKS)


class AskView(APIView):
    @extend_schema(
        operation_id="ask_for_employer", request=Ask, responses={200: Asked, 400: Problem, 403: Problem, 429: Problem}
    )
    def post(self, request: Request) -> Response:
        """Ask for an employer by name, or for the job at an address."""
        refuse_cross_site(request)
        return Response(asked(ask(core, request, decode(request.body, Ask).text)))


class CaptureView(APIView):
    @extend_schema(operation_id="capture_state", responses={200: CaptureState, 503: Problem})
    def get(self, request: Request) -> Response:
        """How many boards are read, and how fresh they are."""
        return Response(core(GetCaptureState(exact=True)))
