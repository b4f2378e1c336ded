"""A file's text. Its first bytes say what it is, because its name often does not."""

import re
import unicodedata

from zones.careervector.resumes.reading.json_resume import json_resume_text
from zones.careervector.resumes.reading.limits import (
    LOCKED,
    MAX_BYTES,
    MAX_CHARACTERS,
    MAX_TAGS,
    TOO_LARGE,
    TOO_LONG,
    Unreadable,
    damaged,
)

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF....WEBP|....ftyp", re.DOTALL)
_OFFICE_XML = re.compile(rb"<(?:w:wordDocument|pkg:package|office:document)\b")
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)
_MARKDOWN = re.compile(r"^#{1,6} |\*\*\w|\]\(|<!--|^(?:===|---)", re.MULTILINE)
_SIGN_OF_A_FORMAT = re.compile(r"[<{\0]|%PDF-|^PK")
_JSON = re.compile(r'\s*\{\s*["}]')
_RTF_PICTURE = re.compile(r"[0-9a-fA-F\r\n]{120,}")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# Soft hyphens, and PDFium's mark for a word that was split at the end of a line.
_INVISIBLE = re.compile("[\xad\ufffe\x02\u200b-\u200f\u2060\ufeff]")
_ICONS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff\ud800-\udfff\ufffd\x00-\x08\x0e-\x1f\x7f-\x9f]")
_BARS = re.compile(r"(?:\| ){2,}")
_BLOCKS = "p, div, li, tr, td, th, dt, dd, br, h1, h2, h3, h4, h5, h6"


def is_plain(content: bytes | str) -> bool:
    """Whether it surely needs no parser."""
    if len(content) > MAX_CHARACTERS:
        return False
    text = content.decode("latin-1") if isinstance(content, bytes) else content
    return not (_SIGN_OF_A_FORMAT.search(text) or _MARKDOWN.search(text))


def file_text(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise Unreadable(TOO_LARGE)
    if b"%PDF-" in content[:1024] and not content.startswith(b"PK"):
        from zones.careervector.resumes.reading.pdf import pdf_text

        return _tidy(pdf_text(content))
    if content.startswith(b"PK\x03\x04") or _OFFICE_XML.search(content, 0, 1024):
        from zones.careervector.resumes.reading.office import package_text, xml_text

        return _tidy(package_text(content) if content.startswith(b"PK") else xml_text(content))
    if content.startswith(_OLD_OFFICE):
        is_locked = "EncryptedPackage".encode("utf-16-le") in content
        raise Unreadable(LOCKED if is_locked else "This is an old Word file (.doc). Save it as DOCX or PDF.")
    if _PICTURE.match(content):
        raise Unreadable("This is a picture, with no text to read. Upload the original document, or paste its text.")
    if content.startswith(b"{\\rtf"):
        return _tidy(_rtf_text(content))
    text = _decoded(content)
    if text is None or len(_CONTROL.findall(text, 0, 4096)) > 8:
        raise Unreadable("This kind of file cannot be read. Upload PDF, DOCX, ODT, RTF, text, Markdown or JSON Resume.")
    return pasted_text(text)


def pasted_text(text: str) -> str:
    """Plain text, Markdown, HTML or JSON Resume."""
    if _HTML.match(text):
        return _tidy(_html_text(text))
    if _JSON.match(text):
        return _tidy(json_resume_text(text))
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    if _MARKDOWN.search(text):
        from markdown_it import MarkdownIt

        return _tidy(_html_text(MarkdownIt("commonmark", {"breaks": True}).enable("table").render(text)))
    return _tidy(text)


def _decoded(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    return None if best is None else str(best)


def _html_text(html: str) -> str:
    from selectolax.lexbor import LexborHTMLParser

    if html.count("<") > MAX_TAGS:
        raise Unreadable(f"This has over {MAX_TAGS:,} HTML tags. Save it as a PDF, or paste its text.")
    tree = LexborHTMLParser(html)
    tree.strip_tags(["script", "style", "title"])
    for block in tree.css(_BLOCKS):
        block.insert_after("\n")
    return tree.text()


def _rtf_text(content: bytes) -> str:
    from striprtf.striprtf import rtf_to_text

    # The parser takes a step for each character, and pictures are nearly all of a large file.
    source = _RTF_PICTURE.sub("", content.decode("latin-1"))
    if len(source) > 10 * MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    try:
        text: str = rtf_to_text(source, errors="replace")
    except ValueError, LookupError, OverflowError, TypeError:
        raise damaged("RTF file") from None
    return text


def _tidy(text: str) -> str:
    """One line for each paragraph, ligatures spelled out, and a bullet for each icon."""
    if len(text) > 5 * MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    text = unicodedata.normalize("NFKC", text.replace("™", "")).replace("-\xad‐", "-").replace("‐", "-")
    lines = (" ".join(line.replace("\t", " | ").split()) for line in _INVISIBLE.sub("", text).splitlines())
    text = "\n".join(
        filter(None, (_BARS.sub("| ", _ICONS.sub("•", line)).replace("• | ", "• ").strip("| ") for line in lines))
    )
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    if not any(map(str.isalpha, text)):
        raise Unreadable("There is no text in this résumé. If it holds only pictures, paste its text.")
    return text
