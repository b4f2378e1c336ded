"""What works with no cookie: the feed, and the links in mail. Each token does its one thing."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.views import View

from web.private import keep_private
from web.roles.cards import cards
from web.search.exports import atom_entry
from zones.careervector.alerts import channels, mail, queries
from zones.careervector.alerts.digests import PUBLIC, deletion_warning
from zones.careervector.alerts.models import AlertFeed


class TokenView(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        keep_private(response)
        return response


class Feed(TokenView):
    def get(self, request: HttpRequest, token: str) -> HttpResponse:
        workspace = AlertFeed.open(request, token)
        hits = queries.latest_hits(workspace)
        first_ids = {hit.id: hit.role_id for hit in hits}  # so that a merge does not show a role again
        found = queries.found_roles(workspace, hits).found
        home = request.build_absolute_uri("/w/alerts")
        feed = Atom1Feed(title="Your alerts · CareerVector", link=home, description="", author_name="CareerVector")
        if warning := deletion_warning(workspace, now=timezone.now()):
            feed.add_item(warning.subject, home, warning.ending, unique_id=f"urn:jobcache:{warning.id}")
        for each, card in zip(found, cards((each.role for each in found), PUBLIC), strict=True):
            own: dict[str, Any] = {"unique_id": f"urn:jobcache:role:{first_ids[each.id]}", "updateddate": each.found_at}
            feed.add_item(**atom_entry(request, card) | own)
        return HttpResponse(feed.writeString("utf-8"), content_type=feed.content_type)


class MailLink(TokenView):
    """Mail scanners open every link, so only a POST acts. It may come from any site, as a mail program's does."""

    purpose: mail.Purpose = "confirm"

    def get(self, request: HttpRequest, token: str) -> HttpResponse:
        mail.channel_id(token, self.purpose)
        return render(request, "careervector/alerts/mail_link.html", {"purpose": self.purpose})

    def post(self, request: HttpRequest, token: str) -> HttpResponse:
        channel_id = mail.channel_id(token, self.purpose)
        if self.purpose == "confirm":
            channels.confirm(channel_id, now=timezone.now())
        else:
            channels.unsubscribe(channel_id)
        return render(request, "careervector/alerts/mail_link.html", {"purpose": self.purpose, "done": True})
