"""From marked text to a document's blocks and links."""

import html
import re
from functools import lru_cache

from seam.messages.document import Block, BlockKind, Document, Link
from zones.core.reading.document.marks import BOLD, CONTROLS, END_BOLD, END_LINK, HEADING, ITEM, LABEL, LINK

Line = tuple[BlockKind, str]

_LONGEST_HEADING = 90
_DOTS = "•●▪◦‣■□○◆◇►▶➢➤✓✔❖⦁∙・·\uf0b7\uf0a7\uf0d8\uf0fc"
_BULLET = re.compile(
    rf"(?:[{_DOTS}]\ufe0f? ?|[-*+–—](?: |$)|[-*](?=[^\W\d]{{2}})|o (?=[A-Z])|\d{{1,2}}[.)] (?=\D)){{1,3}}"
)
_BULLET_STARTS = frozenset(_DOTS + "-*+–—o123456789")
_RULE = re.compile(r"[-=_*#~|:.—–⸻ ]+")
_ALL_BOLD = re.compile(rf"(?:{BOLD}[^{BOLD}{END_BOLD}]*+|[\W_])*+")
_LINKED = re.compile(f"{LINK}([^{LINK}{LABEL}\n]*+){LABEL}([^{LINK}{END_LINK}\n]*+){END_LINK}?")
_ADDRESS = re.compile(r"https?://[^\s<>\"\\/][^\s<>\"\\]{0,2000}", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"https?://[^\s<>\"\\/][^\s<>\"\\|]{0,2000}(?<![.,;:!?)\]'’”])")
_USUAL_HEADING = re.compile(
    r"(?:about|who|what|why|how|your|our|the|key|job|position|role|work|basic|minimum|preferred|required|additional"
    r"|essential|nice.to|bonus|deine?|ihre?|unser|vos|votre|tus?)\b(?: ?[\w'’&/-]++){0,5}\??"
    r"|(?:[\w&/,]++ ){0,3}(?:responsibilities|requirements|qualifications|benefits|overview|summary|description|duties"
    r"|compensation|perks|aufgaben|profil|anforderungen|missions|requisitos|responsabilidades|beneficios|funciones)"
    r"|skills|experience|education|location|salary|pay|schedule|wir bieten",
    re.IGNORECASE,
)


def assemble(title: str, marked: str, *, plain: bool) -> Document:
    lines = _lines(marked)
    if plain:
        lines = _with_unmarked_lists(_unwrapped(lines))
    if title := " ".join(CONTROLS.sub("", html.unescape(title) if ";" in title else title).split()):
        lines.insert(0, ("title", title))
    texts: list[str] = []
    blocks: list[Block] = []
    links: list[Link] = []
    start = 0
    for kind, line in lines:
        if LINK in line or ("/" in line and "://" in line):
            line = _take_links(line, start, links)
        if line:
            end = start + len(line)
            texts.append(line)
            blocks.append(Block(kind, start, end))
            start = end + 1
    return Document("\n".join(texts), tuple(blocks), tuple(links))


def _lines(marked: str) -> list[Line]:
    if "•" in marked:
        marked = "\n".join(line.replace("•", "\n•") if line.count("•") > 2 else line for line in marked.split("\n"))
    lines: list[Line] = []
    is_item = False  # the mark of an empty line, as in <li><p>, belongs to the next
    for line in filter(None, marked.replace("\xa0", " ").split("\n")):
        if line[0] == ITEM:
            is_item, line = True, line[1:]
            if not line:
                continue
        stressed = False
        if not line.isprintable():
            is_item = is_item or ITEM in line
            stressed = (HEADING in line and not is_item) or (BOLD in line and _ALL_BOLD.fullmatch(line) is not None)
            line = _without_marks(line)
        line = " ".join(line.split()) if "  " in line else line.strip()
        if line[:1] in _BULLET_STARTS and (bullet := _BULLET.match(line)) and not (stressed and line[0].isdigit()):
            is_item, line = True, line[bullet.end() :]
        if not line:
            continue
        if line[0].isalnum() or not _RULE.fullmatch(line):
            kind = "item" if is_item else "paragraph" if len(line) > _LONGEST_HEADING else _kind(line, stressed)
            lines.append((kind, line))
        is_item = False
    return lines


def _without_marks(line: str) -> str:
    line = line.replace(BOLD, "").replace(END_BOLD, "").replace(ITEM, "").replace(HEADING, "")
    if line.isprintable():
        return line
    if LINK in line and line.replace(LINK, "").replace(LABEL, "").replace(END_LINK, "").isprintable():
        return line
    kept = (LINK, LABEL, END_LINK) if LINK in line else ()
    return " ".join(CONTROLS.sub(lambda found: found[0] if found[0] in kept else "", line).split())


@lru_cache(maxsize=4096)  # most short lines are headings, which ads share
def _kind(line: str, stressed: bool) -> BlockKind:
    if line[-1] in ".," and not (stressed and len(line) < 40):
        return "paragraph"
    if stressed or (line[-1] in ":：" and not line[0].islower()):
        return "heading"
    shouted = line.isupper() and 7 < len(line) < 50 and line.replace(" ", "").replace("&", "").isalpha()
    return "heading" if shouted or (not line[0].islower() and _USUAL_HEADING.fullmatch(line)) else "paragraph"


def _unwrapped(lines: list[Line]) -> list[Line]:
    """Join the lines of a sentence that was wrapped to a width."""
    groups: list[tuple[BlockKind, list[str]]] = []
    last = ""
    for kind, line in lines:
        if kind == "paragraph" and line[0].islower() and len(last) > 60 and (last[-1].isalpha() or last[-1] == ","):
            groups[-1][1].append(line)
        else:
            groups.append((kind, [line]))
        last = line
    return [(kind, " ".join(parts)) for kind, parts in groups]


def _with_unmarked_lists(lines: list[Line]) -> list[Line]:
    """Three or more one-sentence lines under a heading are a list that lost its bullets."""
    run: list[int] | None = None
    for index, (kind, line) in enumerate([*lines, ("heading", "")]):
        if run is not None and kind == "paragraph" and len(line) < 320 and line.count(". ") < 2:
            run.append(index)
            continue
        if run and len(run) >= 3:
            for member in run:
                lines[member] = "item", lines[member][1]
        run = [] if kind == "heading" else None
    return lines


def _take_links(line: str, start: int, links: list[Link]) -> str:
    """The line without its link marks. Its links, for a line placed at `start`, are added to `links`."""
    text = ""
    parts = _LINKED.split(line)
    for before, address, label in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""], strict=True):
        text += _spaced(text, before)
        offset = len(text) - len(before) if "://" in before else len(text)
        for bare in _BARE_ADDRESS.finditer(text, max(offset, 0)):
            if not links or links[-1].end <= start + bare.start():
                links.append(Link(bare[0], start + bare.start(), start + bare.end()))
        label = _spaced(text, label)
        if label.strip() and _ADDRESS.fullmatch(address) and address.isprintable():
            begin = start + len(text) + len(label) - len(label.lstrip())
            links.append(Link(address, begin, begin + len(label.strip())))
        text += label
    return text.rstrip()


def _spaced(text: str, addition: str) -> str:
    addition = addition if addition.isprintable() else CONTROLS.sub("", addition)
    return addition.lstrip() if text[-1:] in ("", " ") else addition
