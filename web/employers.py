"""Asking for an employer, or for the job at an address; and how far capture has come."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django_htmx.http import HttpResponseClientRefresh

from seam.dispatch import Caller
from seam.messages.base import Invalid, Refusal
from seam.messages.capture import MAX_ASKED, AskForEmployer, FindAsked, GetCaptureState, Sought
from seam.messages.roles import GetCorpusState
from web.limits import Limit
from web.links import is_local
from web.private import refuse_cross_site
from web.refusals import headers_of, status_of
from web.views import ProductView

ASKING = Limit("ask", "20/minute; 200/day", "Too many employers were asked for from your network.")
STALE = timedelta(days=1)
MOST_LOOKS = 100  # by a page that waits for its answer

_ADDRESS = re.compile(r"(?:https?://|^[\w-]+(?:\.[\w-]+)+(?=[/?#:]))\S*", re.IGNORECASE)
# Any other parameter may say who was sent the link, so only those that name a job or a board are kept.
_NAMING = re.compile(
    r"(gh|ashby)_jid|for|org|cws|r?id|j[kl]|site(number)?|(job|req|posting)_?(id|no|code)?", re.IGNORECASE
)


class Ask(msgspec.Struct, forbid_unknown_fields=True):
    """An employer's name, or the address of its board or of one of its jobs."""

    text: str


def what_crosses(typed: str) -> str:
    """The name, or the address with nothing in it that could point to a person."""
    text = " ".join(typed.split())
    if not text or len(text) > MAX_ASKED or not text.isprintable():
        raise Invalid(f"Give an employer's name or a job's address, of at most {MAX_ASKED:,} characters.")
    if not (found := _ADDRESS.search(text)):
        if "@" in text.replace(" @ ", ""):
            raise Invalid("Give the employer's name or site, not an email address.")
        return text
    try:
        url = urlsplit(found[0] if found[0].lower().startswith(("http://", "https://")) else f"https://{found[0]}")
    except ValueError:
        raise Invalid("That is not a web address.") from None
    is_embed = url.path.endswith("/embed/job_app")  # Greenhouse calls the job's number its token
    kept = [pair for pair in parse_qsl(url.query) if _NAMING.fullmatch(pair[0]) or (is_embed and pair[0] == "token")]
    return urlunsplit((url.scheme, url.netloc.rpartition("@")[2], url.path.partition(";")[0], urlencode(kept), ""))


def ask(core: Caller, request: HttpRequest, typed: str) -> Sought:
    text = what_crosses(typed)
    ASKING.spend(request)
    return core(AskForEmployer(text))


class AskPage(ProductView):
    """What was typed travels in POSTs alone, so that it stays out of the browser's history."""

    template_name = "web/employers/ask.html"

    def get(self, request: HttpRequest) -> HttpResponse:
        return render(request, self.template_name)

    def post(self, request: HttpRequest) -> HttpResponse:
        refuse_cross_site(request)
        typed, looks = request.POST.get("text", ""), request.POST.get("looks", "")[:3]
        try:
            if looks.isdecimal():
                sought = self.core(FindAsked(what_crosses(typed))) or Sought("queued")
            else:
                sought = ask(self.core, request, typed)
        except Refusal as refusal:
            context = {"typed": typed[:MAX_ASKED], "problem": str(refusal)}
            response = render(request, self.template_name, context, status=status_of(refusal))
            for name, value in headers_of(refusal).items():
                response[name] = value
            return response
        return self.answer(sought, what_crosses(typed), int(looks) + 1 if looks.isdecimal() else 0)

    def answer(self, sought: Sought, text: str, looks: int) -> HttpResponse:
        context = {"sought": sought, "typed": text, "links": self.links, "looks": looks, "looks_on": looks < MOST_LOOKS}
        return render(self.request, self.template_name, context)


def capture_context(core: Caller, *, exact: bool = False) -> dict[str, Any]:
    try:
        state = core(GetCaptureState(exact))
    except Refusal:
        return {}
    return {
        "capture": state,
        "boards_read": state.boards - state.unread,
        "is_stale": bool(state.checked_at and timezone.now() - state.checked_at > STALE),
        "is_local": is_local(),
    }


class Progress(ProductView):
    """Polled by a page while boards wait for their first run."""

    def get(self, request: HttpRequest) -> HttpResponse:
        context, corpus = capture_context(self.core, exact=True), self.core(GetCorpusState())
        is_first_run = "first" in request.GET
        if is_first_run and (corpus.open_roles or corpus.closed_roles):
            return HttpResponseClientRefresh()
        context |= {"no_ads": is_first_run, "polled": True, "open_roles": corpus.open_roles}
        return render(request, "web/employers/progress.html", context)
