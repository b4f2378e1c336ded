"""A digest as each service wants it, with no way for an ad's words to become markup or a mention."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import httpx
import msgspec

from seam import fetch
from seam.fetch.client import checked_url
from seam.messages.base import Invalid
from zones.careervector.alerts.digests import Digest, NotSent

SECONDS = 10
MAX_REPLY = 64 << 10
NTFY_BYTES = 3_800  # of 4,096, past which a message becomes an attachment
DISCORD_CHARACTERS = 2_000

_TOPIC = re.compile(r"[-_A-Za-z0-9]{1,64}")
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():.+-]")


def checked_address(kind: str, address: str) -> str:
    """A host's name is checked at each connection, since what it stands for can change."""
    try:
        url = checked_url(address)
        urlsplit(address)  # which is stricter in places, and reads the host wherever the channel is shown
    except fetch.NotPublic as refusal:
        raise Invalid(str(refusal)) from None
    except fetch.BadUrl, ValueError:
        url = None
    if url is None or re.search(r"\s", address):
        raise Invalid("A webhook's address starts with https:// and a host, and has no spaces, user name or password.")
    if kind == "ntfy" and not _TOPIC.fullmatch(_topic(url)):
        raise Invalid("An ntfy address ends with its topic, as in https://ntfy.sh/my-topic.")
    return address


def post(kind: str, address: str, digest: Digest) -> None:
    url = httpx.URL(address)
    if kind == "ntfy":  # it takes JSON at its root
        root = url.copy_with(path=url.path.rstrip("/").removesuffix(_topic(url)))
        url, body = root, {"topic": _topic(url), **_ntfy(digest)}
    else:
        body = _BODIES[kind](digest)
    try:
        with fetch.Client(seconds=SECONDS, max_bytes=MAX_REPLY) as client:
            reply = client.request("POST", str(url), json=body, headers={"Idempotency-Key": digest.id})
    except fetch.TooLarge:  # only a success has its body read
        return
    except fetch.Busy as error:
        raise NotSent(str(error), retry_after=error.retry_after) from None
    except fetch.FetchError as error:
        raise NotSent(str(error), final=isinstance(error, fetch.BadUrl | fetch.NotPublic | fetch.Moved)) from None
    if reply.url != url:  # most redirects drop the body
        raise NotSent(f"{url.host} redirects this address. Add the one that it leads to.", final=True)


def _topic(url: httpx.URL) -> str:
    return url.path.rstrip("/").rpartition("/")[2]


def _ntfy(digest: Digest) -> dict[str, Any]:
    while len(digest.text.encode()) > NTFY_BYTES:
        digest = digest.shortened()
    click = {"click": digest.lines[0].url} if digest.total == len(digest.lines) == 1 else {}
    return {"title": digest.subject, "message": digest.text, **click}


def _unmentioned(text: str) -> str:
    return text.replace("@", "@\u200b")


def _slack(digest: Digest) -> dict[str, Any]:
    """Rich text is never parsed. Only `text`, which a notification shows, needs escaping."""
    parts: list[dict[str, Any]] = [{"type": "text", "text": _unmentioned(digest.subject), "style": {"bold": True}}]
    for line in digest.lines:
        parts += [{"type": "text", "text": "\n"}, {"type": "link", "url": line.url, "text": _unmentioned(line.heading)}]
        if line.details:
            parts.append({"type": "text", "text": f" · {_unmentioned(line.details)}"})
    if digest.ending:
        parts.append({"type": "text", "text": f"\n{digest.ending}"})
    return {
        "text": _unmentioned(digest.subject).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
        "blocks": [{"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": parts}]}],
        "unfurl_links": False,
    }


def _discord(digest: Digest) -> dict[str, Any]:
    def literal(text: str) -> str:
        return _DISCORD_MARKUP.sub(r"\\\g<0>", _unmentioned(text))

    roles = (f"**{literal(line.heading)}** {literal(line.details)}\n<{line.url}>" for line in digest.lines)
    content = "\n".join(filter(None, (literal(digest.subject), *roles, digest.ending)))
    if len(content.encode("utf-16-le")) // 2 > DISCORD_CHARACTERS:
        return _discord(digest.shortened())
    return {"content": content, "allowed_mentions": {"parse": []}}


def _json(digest: Digest) -> dict[str, Any]:
    return {
        "id": digest.id,
        "test": digest.test,
        "subject": digest.subject,
        "alerts": digest.alerts,
        "total": digest.total,
        "more": digest.more,
        "roles": msgspec.to_builtins(digest.lines),
    }


_BODIES: dict[str, Callable[[Digest], dict[str, Any]]] = {"slack": _slack, "discord": _discord, "json": _json}
