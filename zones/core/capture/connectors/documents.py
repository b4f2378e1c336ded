"""HTML pages and XML feeds."""

from typing import Any

import httpx
from lxml import etree
from selectolax.lexbor import LexborHTMLParser, LexborNode

from seam.fetch import BadReply, Reply

# Text pasted from a word processor brings these, and one of them would cost the whole feed.
_FORBIDDEN = bytes(set(range(32)) - {9, 10, 13})


def page_of(reply: Reply) -> LexborHTMLParser:
    kind = httpx.Headers([pair for pair in reply.headers.raw if pair[0].lower() == b"content-type"])
    return LexborHTMLParser(httpx.Response(200, headers=kind, content=reply.content).text)


def words(node: LexborNode | None) -> str:
    return " ".join(node.text(separator=" ").split()) if node else ""


def attribute(node: LexborNode | None, name: str) -> str:
    return (node.attributes.get(name) or "").strip() if node else ""


def xml_of(content: bytes, *roots: str) -> Any:
    """The root element, which must be one of these: an HTML page can be well-formed too."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(content.translate(None, _FORBIDDEN).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise BadReply("The reply is not whole, valid XML.") from error
    if _name(root) not in roots:
        raise BadReply("The reply is not the feed that was asked for.")
    return root


def records(root: Any, *names: str) -> list[Any]:
    """These children of an element, shaped as JSON would be. A repeated element becomes a list."""
    return [_value(child) for child in root if _name(child) in names]


def _value(element: Any) -> Any:
    found: dict[str, list[Any]] = {}
    for child in element.iterchildren("*"):
        found.setdefault(_name(child), []).append(_value(child))
    return {name: same[0] if len(same) == 1 else same for name, same in found.items()} or (element.text or "").strip()


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]
