"""Signing in and out, and which workspace an account opens."""

import secrets
from datetime import datetime, timedelta

from seam.edge.models import Link
from seam.edge.participants import ACTIVITY_STEP, add_link, digest
from seam.messages.base import Invalid
from web.identity.types import Identity
from zones.careervector.accounts import queries
from zones.careervector.accounts.models import Account, SignIn
from zones.careervector.workspaces.models import EDGE, Workspace

MAX_SIGN_INS = 50


def _locked_account(identity: Identity) -> Account:
    return Account.objects.select_for_update().get_or_create(issuer=identity.issuer, subject=identity.subject)[0]


@EDGE.atomic()
def sign_in(identity: Identity, *, lasting: timedelta, now: datetime) -> str:
    """The token for the browser's cookie. Past the limit, the browser that has been away longest is signed out."""
    token, account = secrets.token_hex(24), _locked_account(identity)
    account.sign_ins.create(digest=digest(token), expires_at=now + lasting, renewed_at=now)
    SignIn.objects.filter(pk__in=account.sign_ins.order_by("-renewed_at")[MAX_SIGN_INS:]).delete()
    return token


def claim_renewal(sign_in: SignIn, *, now: datetime) -> bool:
    """True for one of several requests that try at once, since a provider may honour a refresh token only once."""
    unchanged = SignIn.objects.filter(pk=sign_in.pk, renewals=sign_in.renewals)
    return bool(unchanged.update(renewals=sign_in.renewals + 1, renewed_at=now))


@EDGE.atomic()
def sign_out(sign_in: SignIn, *, everywhere: bool = False) -> None:
    SignIn.objects.filter(**{"account": sign_in.account_id} if everywhere else {"pk": sign_in.pk}).delete()
    _forget_unused(pk=sign_in.account_id)


@EDGE.atomic()
def expire(*, now: datetime) -> None:
    SignIn.objects.filter(expires_at__lte=now).delete()
    _forget_unused()


def _forget_unused(**which: int) -> None:
    """An account with neither a workspace nor a browser is only a name. One that is locked is being used."""
    unused = Account.objects.filter(workspace=None, sign_ins=None, **which)
    locked = list(unused.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True))
    unused.filter(pk__in=locked).delete()


def open_workspace(identity: Identity, *, now: datetime) -> Workspace | None:
    """Counts as a visit, or a workspace that only its account opens would be deleted as abandoned."""
    workspace = queries.workspace_of(identity)
    if workspace and now - workspace.last_active_at > ACTIVITY_STEP:
        Workspace.objects.filter(pk=workspace.pk).update(last_active_at=now)
    return workspace


@EDGE.atomic()
def attach_new(identity: Identity, workspace: Workspace) -> bool:
    """Attaches a workspace that has just been made, unless the account has one."""
    if (account := _locked_account(identity)).workspace_id is not None:
        return False
    _attach(account, workspace)
    return True


@EDGE.atomic()
def attach(identity: Identity, workspace: Workspace, *, now: datetime) -> str | None:
    """If the account had another workspace, gives the token of a new link to that one, which is kept."""
    account = _locked_account(identity)
    if (former := account.workspace) == workspace:
        return None
    EDGE.lock(workspace)
    if queries.is_attached(workspace):
        raise Invalid("This workspace is attached to another account. Detach it first.")
    _attach(account, workspace)
    return _way_back(former, now) if former else None


def _attach(account: Account, workspace: Workspace) -> None:
    account.workspace = workspace
    account.save(update_fields=["workspace"])
    Workspace.objects.filter(pk=workspace.pk).update(link_saved=True)  # the account is a way back in


@EDGE.atomic()
def detach(workspace: Workspace, *, new_link: bool, now: datetime) -> str | None:
    """With `new_link`, gives a token, for someone who came in by the account alone."""
    for pk in Account.objects.select_for_update().filter(workspace=workspace).values_list("pk", flat=True):
        Account.objects.filter(pk=pk).update(workspace=None)
        _forget_unused(pk=pk)
    EDGE.lock(workspace)  # the last link may have been revoked since the request came in
    return _way_back(workspace, now) if new_link or not EDGE.rows(Link, workspace).exists() else None


def _way_back(workspace: Workspace, now: datetime) -> str:
    Workspace.objects.filter(pk=workspace.pk).update(link_saved=False)
    return add_link(EDGE, workspace, label="Made on leaving an account", now=now)[1]
