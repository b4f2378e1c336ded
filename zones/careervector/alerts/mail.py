"""Mail in plain text, and the signed links in it. A link names a channel, and opens no workspace."""

import smtplib
import ssl
from datetime import timedelta
from email.policy import default
from email.utils import parseaddr
from typing import Any, Literal
from uuid import UUID, uuid4

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage
from django.core.validators import validate_email

from seam.messages.base import Invalid, NotFound
from zones.careervector.alerts.digests import Digest, NotSent
from zones.careervector.alerts.models import Channel
from zones.careervector.alerts.queries import email_available

Purpose = Literal["confirm", "unsubscribe"]

NOT_SET_UP = "Email is not set up here."
CONFIRM_WITHIN = timedelta(days=3)
MAX_ADDRESS = 254
_UNSUBSCRIBE = "List-Unsubscribe"

# It holds nothing that the asker typed, so that it cannot carry a message to a stranger.
CONFIRMATION = """Someone asked CareerVector to send job alerts to this address.
If it was you, confirm within {days} days:

{link}

If it was not you, do nothing, and no alerts will come.
"""

# The server's own words may quote the operator's login, so they are not passed on.
_REASONS: list[tuple[type[Exception], str]] = [
    (smtplib.SMTPRecipientsRefused, "The mail server refused this address."),
    (smtplib.SMTPAuthenticationError, "The mail server refused this site's login. Tell the site's operator."),
    (smtplib.SMTPSenderRefused, "The mail server refused this site's sender. Tell the site's operator."),
    (smtplib.SMTPResponseException, "The mail server did not accept the message."),
    (ssl.SSLError, "No secure connection could be made to the mail server."),
    (smtplib.SMTPNotSupportedError, "The mail server offers no secure login. Tell the site's operator."),
    (OSError, "The mail server could not be reached."),
]


def checked_address(address: str) -> str:
    try:
        validate_email(address)
        # A quoted name, an encoded word or a numeric host could each make one address read as another.
        plain = len(address) <= MAX_ADDRESS and address.partition("@")[0].isascii() and "=?" not in address
    except ValidationError:
        plain = False
    if not plain or not set(address).isdisjoint('"[%!'):
        raise Invalid("That is not an email address. Write one, as in name@example.org.")
    name, _, domain = address.rpartition("@")
    return f"{name}@{domain.lower()}"


def link(channel: Channel, purpose: Purpose) -> str:
    token = signing.TimestampSigner(salt=f"alerts.{purpose}", sep=".").sign(channel.id.hex)
    return f"{settings.BASE_URL}/w/alerts/{purpose}/{token}"


def channel_id(token: str, purpose: Purpose) -> UUID:
    signer = signing.TimestampSigner(salt=f"alerts.{purpose}", sep=".")
    try:
        return UUID(signer.unsign(token, max_age=CONFIRM_WITHIN if purpose == "confirm" else None))
    except signing.SignatureExpired:
        raise NotFound("This link has expired. Ask for another under Alerts in your workspace.") from None
    except signing.BadSignature:
        raise NotFound("This link is not whole. Copy all of it from the mail.") from None


def send_confirmation(channel: Channel) -> None:
    body = CONFIRMATION.format(days=CONFIRM_WITHIN.days, link=link(channel, "confirm"))
    _send(channel, "Confirm your address for CareerVector alerts", body, uuid4().hex, {})


def send_digest(channel: Channel, digest: Digest) -> None:
    leave = link(channel, "unsubscribe")
    body = f"{digest.text}\n\n-- \nYour alerts: {settings.BASE_URL}/w/alerts\nUnsubscribe: {leave}\n"
    headers = {_UNSUBSCRIBE: f"<{leave}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    _send(channel, digest.subject.replace("=?", "= ?"), body, digest.id, headers)  # "=?" opens an encoded word


class _Mail(EmailMessage):
    def message(self, *, policy: Any = default) -> Any:
        """Python would turn a long link in a header into encoded words, which mail programs do not follow."""
        message = super().message(policy=policy.clone(refold_source="none"))
        if leave := self.extra_headers.get(_UNSUBSCRIBE):
            del message[_UNSUBSCRIBE]
            message.set_raw(_UNSUBSCRIBE, leave)
        return message


def _send(channel: Channel, subject: str, body: str, name: str, headers: dict[str, str]) -> None:
    if not email_available():
        raise NotSent(NOT_SET_UP)
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{name}@{domain}>", "Auto-Submitted": "auto-generated", **headers}
    try:
        _Mail(subject, body, to=[channel.address], headers=headers).send()
    except OSError as error:  # which every error of smtplib is
        raise NotSent(next(reason for kind, reason in _REASONS if isinstance(error, kind))) from None
