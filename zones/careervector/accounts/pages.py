"""The entry page, signing in and out, and attaching a workspace."""

from contextlib import suppress
from typing import TYPE_CHECKING

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from seam.messages.base import Invalid, Refusal, Unavailable
from web.identity.gate import ENTRY_PAGE, send_on, to_entry
from web.identity.setup import setup
from web.identity.types import FEATURES
from web.identity.views import WithProvider, failed, local_path
from web.private import PrivatePage
from zones.careervector.accounts import operations, queries
from zones.careervector.feeds import PrivateFeed
from zones.careervector.workspaces.access import DOOR
from zones.careervector.workspaces.models import Workspace

if TYPE_CHECKING:
    from zones.careervector.accounts.browsers import Browser

CALLBACK = "/w/account/callback"


class AccountPage(WithProvider, PrivatePage):
    door = DOOR

    @property
    def browser(self) -> Browser | None:
        return vars(self.request).get("browser")

    def become(self, browser: Browser | None) -> None:
        vars(self.request)["browser"] = browser

    def linked(self) -> Workspace | None:
        """The workspace that this browser holds a link to."""
        link = DOOR.open(self.request, DOOR.token(self.request))
        return link.participant if link else None

    def own(self) -> Workspace | None:
        return queries.workspace_of(self.browser.identity) if self.browser else None

    def without_link(self, response: HttpResponse) -> HttpResponse:
        """The account alone keeps the workspace open, so that signing out leaves nothing on the browser."""
        DOOR.forget(response)
        return response


class Entry(AccountPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        self._ask_the_store()
        browser, wanted = self.browser, local_path(request.GET.get("next"), "")
        if browser and browser.held.features and wanted:
            return self.redirect(wanted)
        linked, own = self.linked(), self.own()
        opened = linked or own
        context = {
            "browser": browser,
            "next": wanted,
            "required": setup().required,
            "has_store": setup().store is not None,
            "locked": browser and not browser.held.features,
            "plan": [(label, name in browser.held.features) for name, label in FEATURES.items()] if browser else [],
            "own": own,
            "linked": linked,
            "link": DOOR.own_link(request),
            "has_feeds": opened and any(feed.issued_at(opened) for feed in PrivateFeed.__subclasses__()),
            "taken": linked and linked != own and queries.is_attached(linked),
        }
        down = browser and browser.problem and not browser.held.features
        return self.render("careervector/accounts/entry.html", context, status=503 if down else 200)

    def _ask_the_store(self) -> None:
        """On every visit, so that the offer is today's and a purchase takes effect at once."""
        from web.identity.flow import SIGNING_IN
        from web.identity.provider import Ended

        if (browser := self.browser) and setup().store and not (browser.renewed or browser.overtaken):
            SIGNING_IN.spend(self.request)
            try:
                browser.renew()
            except Ended:
                self.become(None)


class Renew(AccountPage):
    """A JobCache page whose pass has run out sends the request through here, with its method and body."""

    def get(self, request: HttpRequest) -> HttpResponse:
        wanted = local_path(request.GET.get("next"), "/")
        if self.browser is None and not wanted.startswith("/api/"):
            return to_entry(request, wanted)
        return send_on(request, wanted)

    post = put = patch = delete = get


class SignIn(AccountPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        from web.identity.flow import Flow

        try:
            return Flow(CALLBACK).start(request, default=DOOR.path)
        except Refusal as problem:
            return failed(request, problem, again=ENTRY_PAGE)


class Callback(AccountPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        from web.identity.flow import Flow
        from web.identity.provider import provider
        from zones.careervector.accounts import browsers

        flow = Flow(CALLBACK)
        try:
            claims, tokens, wanted = flow.finish(request)
        except Refusal as problem:
            return failed(request, problem, again=ENTRY_PAGE)
        if self.browser:
            operations.sign_out(self.browser.sign_in)
        self.become(browsers.begin(provider().identity(claims), tokens))
        # On a shared computer the workspace may be someone else's, so it is attached only when asked.
        undecided = self.linked() not in (None, self.own())
        response = self.redirect(ENTRY_PAGE if undecided else wanted)
        flow.cookie.forget(response)
        return response


class SignOut(AccountPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        from web.identity.provider import provider

        if self.browser is None:
            return self.redirect(ENTRY_PAGE)
        same = self.linked() == self.own()
        operations.sign_out(self.browser.sign_in, everywhere="everywhere" in request.POST)
        self.become(None)
        onward = None
        with suppress(Unavailable):
            onward = provider().sign_out_url(back=DOOR.absolute(request, ENTRY_PAGE))
        response = self.redirect(onward or ENTRY_PAGE, "You are signed out.")
        return self.without_link(response) if same else response


class Attach(AccountPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        if self.browser is None or (linked := self.linked()) is None:
            return self.redirect(ENTRY_PAGE)
        try:
            token = operations.attach(self.browser.identity, linked, now=timezone.now())
        except Invalid as problem:
            return self.redirect(ENTRY_PAGE, str(problem), level="danger")
        if token:
            context = {"link": DOOR.address(request, token)}
            return self.without_link(self.render("careervector/accounts/replaced.html", context))
        return self.without_link(self.redirect(DOOR.path, "Sign in on any device, and this workspace opens."))


class Switch(AccountPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        return self.without_link(self.redirect(DOOR.path)) if self.own() else self.redirect(ENTRY_PAGE)


class Detach(AccountPage):
    """Any link may do this, so that someone who was once lent a link cannot keep the workspace by attaching it."""

    def post(self, request: HttpRequest) -> HttpResponse:
        if (workspace := (linked := self.linked()) or self.own()) is None:
            return self.redirect(ENTRY_PAGE)
        token = operations.detach(workspace, new_link=linked is None, now=timezone.now())
        response = self.redirect("/w/settings", "No account opens this workspace any more, so keep its link.")
        if token:
            DOOR.remember(response, token)
        return response


class RevokeFeeds(AccountPage):
    """Their own pages need a plan, and an address that has leaked must be stoppable without one."""

    def post(self, request: HttpRequest) -> HttpResponse:
        if (workspace := self.linked() or self.own()) is None:
            return self.redirect(ENTRY_PAGE)
        for feed in PrivateFeed.__subclasses__():
            feed.revoke(workspace)
        return self.redirect(ENTRY_PAGE, "The feed and calendar addresses no longer work.")
