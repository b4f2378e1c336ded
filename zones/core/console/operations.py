"""Whoever can run commands on the machine is the operator, so a link that a command prints needs no password."""

import hashlib
import secrets
from datetime import datetime, timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

from zones.core.console.models import SignInLink

LINK_LIFETIME = timedelta(hours=24)


def issue_sign_in_token(*, now: datetime) -> str:
    SignInLink.objects.filter(expires_at__lte=now).delete()
    token = secrets.token_urlsafe(32)
    SignInLink.objects.create(digest=_digest(token), expires_at=now + LINK_LIFETIME)
    return token


def redeem_sign_in_token(*, token: str, now: datetime) -> User | None:
    """The operator's account. Wrong, used and expired tokens look alike."""
    deleted, _ = SignInLink.objects.filter(digest=_digest(token), expires_at__gt=now).delete()
    if not deleted:
        return None
    rights = {"is_active": True, "is_staff": True, "is_superuser": True}
    operator, _ = User.objects.update_or_create(
        username="operator", defaults=rights, create_defaults={**rights, "password": make_password(None)}
    )
    return operator


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
