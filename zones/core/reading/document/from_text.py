"""From Markdown or plain text to marked text. Only what is plainly markup is touched, so plain text passes through."""

import html
import re
from html.entities import html5

from zones.core.reading.document.marks import BOLD, END_BOLD, END_LINK, HEADING, LABEL, LINK

_NEWLINES = ("\r\n", "\r", "\x0b", "\x0c", "\x85", "\u2028", "\u2029")
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z]\w{1,30};)")
_ESCAPE = re.compile(r"\\{1,2}([!-/:-@\[\]-`{-~])")
_BOLD = re.compile(r"\*\*(?<!\\\*\*)\*{0,2}+((?:[^*\n\\]|\\.|\*(?!\*)){1,600}+)\*{2,4}")
_ITALIC = re.compile(r"\*(?<![\w*\\]\*)(?![\s*])([^*\n]{1,600}+)(?<![\s\\])\*(?![\w*])")
_UNDERSCORED = re.compile(r"_(?<![^\s\x03]_)(_?)(?![\s_])([^_\n]{1,600}+)_\1(?![\w])")
_STRAY_STARS = re.compile(r"\*\*+(?<!\\\*\*)")
_LINK = re.compile(r"\[([^\[\]\n]{0,300}+)\]\(((?:[^\s()]|\([^\s()]{0,200}\)){1,2000}+)(?: \"[^\"\n]{0,200}\")?\)")
_IMAGE = re.compile(r"!\[[^\[\]\n]{0,300}+\]\([^\s()]{1,2000}+\)")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]{1,2000}+)>")
_HASHES = re.compile(r"\n {0,3}#{1,6}(?:[ \t]+|(?=\n))")
_UNDERLINE = re.compile(r"\n(?<=[^\n]\n)(?:={3,}+|-{3,}+) *+(?=\n)")
_TABLE_ROW = re.compile(r"\n *+\|([^\n]*)\| *+(?=\n)")
_QUOTE = re.compile(r"\n> (?=[^\W\d]|\*)")
_CODE = re.compile(r"`{1,3}+([^`\n]{1,200}+)`{1,3}")


def mark_text(source: str) -> str:
    text = source
    for newline in _NEWLINES:
        if newline[0] in text:
            text = text.replace(newline, "\n")
    text = f"\n{text}\n"
    if "#" in text:
        text = _HASHES.sub("\n" + HEADING, text)
    if ">" in text:
        text = _QUOTE.sub("\n", text)
    if "---" in text or "=" in text:
        text = _UNDERLINE.sub(HEADING, text)
    if "|" in text:
        text = _TABLE_ROW.sub(r"\n\1", text)
    if "_" in text:
        text = _UNDERSCORED.sub(_without_underscores, text)
    if "`" in text:
        text = _CODE.sub(r"\1", text)
    if "<" in text:
        text = _AUTOLINK.sub(r"\1", text)
    return _ENTITY.sub(_character, undo_markdown(text))


def undo_markdown(text: str) -> str:
    """Inline Markdown, which authors also paste into HTML."""
    if "]" in text:
        text = _LINK.sub(rf"{LINK}\2{LABEL}\1{END_LINK}", _IMAGE.sub("", text))
    if "*" in text:
        text = _BOLD.sub(lambda bold: BOLD + bold[1] + END_BOLD, text)
    if "*" in text:
        text = _ITALIC.sub(r"\1", _STRAY_STARS.sub("", text))
    return "".join(_ESCAPE.split(text)) if "\\" in text else text


def _without_underscores(found: re.Match[str]) -> str:
    if found[1] and found[2].isidentifier() and found[2].islower():  # __init__
        return found[0]
    return BOLD + found[2] + END_BOLD if found[1] else found[2]


def _character(entity: re.Match[str]) -> str:
    # html.unescape alone would also change "R&D&reg" and an address's "&copy=1".
    name = entity[1]
    return html.unescape("&" + name) if name[0] == "#" else html5.get(name, entity[0])
