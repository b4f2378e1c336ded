"""From HTML to marked text."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from zones.core.reading.document.marks import BOLD, END_BOLD, END_LINK, HEADING, ITEM, LABEL, LINK

_BLOCKS = "p div ul ol dl dd table tr section article header footer main aside blockquote pre hr br center address"
_HIDDEN = frozenset([
    "script", "style", "head", "title", "template", "noscript", "iframe", "object", "svg", "select", "textarea",
    "-comment",
])  # fmt: skip
_NAMES = "|".join([*_BLOCKS.split(), *_HIDDEN, "li|h[1-6]|td|th|span|strong|em|b|i|u|a|font|html|body|img|sup|code"])

# Evidence of HTML: a closing tag, a tag with an attribute, or one that is commonly left open. `List<String>` is none.
TAG = re.compile(
    rf"<(?:/(?:{_NAMES})\s?>|(?:{_NAMES})\s[a-z-]{{2,20}}=|!--|[bh]r\s?/?>"
    r"|(?:p|li|ul|div|script|style|h[1-6])>(?!(?-i: [a-z]|[,.])))",
    re.IGNORECASE,
)

# The parser's time grows with the square of the nesting, so a huge page is parsed in pieces.
_PIECE = re.compile(r"(?:<?[^<]*+){1,2000}+")
_WRAPS = {
    **dict.fromkeys([*_BLOCKS.split(), "caption", "figure", "details", "summary"], ("\n", "\n")),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6", "dt"], ("\n" + HEADING, "\n")),
    **dict.fromkeys(["b", "strong"], (BOLD, END_BOLD)),
    "li": ("\n" + ITEM, "\n"),
}
_SHORT_ROW = 300


def mark_html(source: str, *, keep_newlines: bool = False) -> str:
    if not keep_newlines and "<pre" not in source:
        source = source.replace("\n", " ").replace("\r", " ")
    pieces = _PIECE.findall(source) if source.count("<") > 2000 else [source]
    return "".join([_walk(LexborHTMLParser(piece).body) for piece in pieces])


def _walk(body: LexborNode | None) -> str:
    parts: list[str] = []
    above: list[tuple[LexborNode | None, str]] = []
    node = body.first_child if body else None
    while node is not None or above:
        if node is None:
            node, closing = above.pop()
            parts.append(closing)
        elif (text := node.text_content) is not None:
            parts.append(text)
            node = node.next
        elif (tag := node.tag or "") in _HIDDEN:
            node = node.next
        elif tag == "tr" and (row := _row(node)):
            parts.append(f"\n{row}\n")
            node = node.next
        else:
            opening, closing = _WRAPS.get(tag) or _wrap(tag, node)
            parts.append(opening)
            above.append((node.next, closing))
            node = node.first_child
    return "".join(parts)


def _wrap(tag: str, node: LexborNode) -> tuple[str, str]:
    if tag == "a" and (address := node.attrs.get("href")):
        return LINK + "%20".join(address.split()) + LABEL, END_LINK
    return ("\n", "\n") if tag in ("td", "th") else ("", "")


def _row(row: LexborNode) -> str | None:
    """A row of data as one line. None for a row that only lays out a page."""
    if row.css_first("table, li, a, script, style"):
        return None
    line = " | ".join(filter(None, (" ".join(cell.text(separator=" ").split()) for cell in row.iter())))
    return line if len(line) <= _SHORT_ROW else None
