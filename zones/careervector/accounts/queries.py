from datetime import datetime

from django.conf import settings

from seam.edge.participants import digest
from web.identity.types import Identity
from zones.careervector.accounts.models import Account, SignIn
from zones.careervector.workspaces.models import Workspace


def sign_in_of(token: str, *, now: datetime) -> SignIn | None:
    return SignIn.objects.select_related("account").filter(digest=digest(token), expires_at__gt=now).first()


def workspace_of(identity: Identity) -> Workspace | None:
    return Workspace.objects.filter(account__issuer=identity.issuer, account__subject=identity.subject).first()


def is_attached(workspace: Workspace) -> bool:
    return Account.objects.filter(workspace=workspace).exists()


def opens_by_account(workspace: Workspace) -> bool:
    """An account of a provider that the site no longer uses is no way in."""
    if settings.IDENTITY is None:
        return False
    return Account.objects.filter(workspace=workspace, issuer=settings.IDENTITY.issuer.rstrip("/")).exists()
