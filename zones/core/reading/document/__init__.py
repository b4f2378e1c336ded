"""From an ad's HTML, Markdown or plain text to a document: text with structure, and no markup."""

import html
import re

from seam.messages.document import Document
from zones.core.reading.document.blocks import assemble
from zones.core.reading.document.from_html import TAG, mark_html
from zones.core.reading.document.from_text import mark_text, undo_markdown
from zones.core.reading.document.lost_breaks import restore_breaks
from zones.core.reading.document.marks import without_controls

VERSION = 1

_ESCAPED_TAG = re.compile(
    r"&(?:amp;)?lt;(?:/(?:p|div|li|ul|ol|h[1-6]|b|strong|span|td|a)|br ?/?)&(?:amp;)?gt;", re.IGNORECASE
)
_LAYOUT_TAG = re.compile(r"<(?:p|div|li|br|h[1-6]|tr|pre)[\s/>]", re.IGNORECASE)


def read_document(title: str, description: str) -> Document:
    source = without_controls(description)
    has_tags = _has_tags(source)
    for _ in range(2):  # Greenhouse escapes its HTML, and an export may escape that again.
        if not has_tags and "&" in source and _ESCAPED_TAG.search(source):
            source = html.unescape(source)
            has_tags = _has_tags(source)
    if has_tags:
        if _is_laid_out_by_tags(source):
            return assemble(title, undo_markdown(mark_html(source)), plain=False)
        source = mark_html(source, keep_newlines=True)
    return assemble(title, restore_breaks(mark_text(source)), plain=True)


def _has_tags(source: str) -> bool:
    return "<" in source and TAG.search(source) is not None


def _is_laid_out_by_tags(source: str) -> bool:
    """False for text with a stray tag or two, whose own line breaks still matter."""
    if source.lstrip().startswith("<"):
        return bool(_LAYOUT_TAG.search(source))
    return 4 * len(_LAYOUT_TAG.findall(source)) > source.count("\n")
