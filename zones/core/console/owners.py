"""Letting in someone whom the sign-in provider calls an owner. Core is not told who it is."""

from datetime import timedelta

from django.contrib import auth
from django.http import HttpRequest
from django.utils import timezone

from zones.core.console.operations import issue_sign_in_token, redeem_sign_in_token

# The provider is not asked again, so this is how long a withdrawn role lingers.
OWNER_SESSION = timedelta(hours=8)


def admit_owner(request: HttpRequest) -> None:
    """As the one operator account, by a link that is used at once."""
    now = timezone.now()
    auth.login(request, redeem_sign_in_token(token=issue_sign_in_token(now=now), now=now))
    request.session.set_expiry(now + OWNER_SESSION)
