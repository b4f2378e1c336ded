"""The text of DOCX, ODT and their one-file XML forms, which all keep it in nested paragraphs."""

import io
import re
import zipfile
import zlib

from lxml import etree

from zones.careervector.resumes.reading.limits import LOCKED, MAX_UNPACKED_BYTES, Unreadable, damaged

_WORD_PART = re.compile(r"word/(header|document|footer)\d*\.xml")
_ORDER = ("header", "document", "footer")
_PARAGRAPHS = frozenset({"p", "h"})
_SPACING = {"tab": "\t", "ptab": "\t", "s": " ", "br": "\n", "cr": "\n", "line-break": "\n", "noBreakHyphen": "-"}
# Fallback is a text box's second copy. The others are deleted text, comments and settings.
_UNSEEN = frozenset({"Fallback", "del", "moveFrom", "tracked-changes", "annotation", "pPr", "desc", "title", "binData"})
_WORD_ROOTS = frozenset({"document", "hdr", "ftr", "wordDocument", "package"})


def package_text(content: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            parts = _text_parts(package)
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise Unreadable(
                    f"This document unpacks to over {MAX_UNPACKED_BYTES >> 20} MB. Save it as a PDF, or paste its text."
                )
            if any(part.flag_bits & 1 for part in parts) or b"encryption-data" in _manifest(package):
                raise Unreadable(LOCKED)
            if not parts:
                raise Unreadable("This is an archive, or a document that is not DOCX or ODT. Export it as a PDF.")
            return "\n".join(xml_text(_unpacked(package, part)) for part in parts)
    except zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError:
        raise damaged("document") from None


def _text_parts(package: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    word = [(kind[1], part) for part in package.infolist() if (kind := _WORD_PART.fullmatch(part.filename))]
    if word:
        return [part for _, part in sorted(word, key=lambda pair: _ORDER.index(pair[0]))]
    # An ODT keeps its headers and footers with its styles.
    return [package.getinfo(name) for name in ("styles.xml", "content.xml") if name in package.namelist()]


def _manifest(package: zipfile.ZipFile) -> bytes:
    name = "META-INF/manifest.xml"
    return _unpacked(package, package.getinfo(name)) if name in package.namelist() else b""


def _unpacked(package: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise damaged("document")
    with package.open(part) as stream:  # with a size, so that a part that lies about its own is not inflated whole
        return stream.read(min(part.file_size + 1, MAX_UNPACKED_BYTES))


def xml_text(content: bytes) -> str:
    try:
        root = etree.fromstring(content, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError:
        raise damaged("document") from None
    _drop_copied_boxes(root)
    pieces: list[str] = []
    _collect(root, pieces, is_word=_name(root) in _WORD_ROOTS and "opendocument" not in root.tag, inside=False)
    return "".join(pieces)


def _drop_copied_boxes(root: etree._Element) -> None:
    seen = set()
    for box in list(root.iter("{*}txbxContent")):
        text = etree.tostring(box, method="text", encoding="unicode")
        if text in seen:
            box.clear()
        seen.add(text)


def _name(element: etree._Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _collect(element: etree._Element, pieces: list[str], *, is_word: bool, inside: bool) -> None:
    """Word keeps text in `t` elements, and OpenDocument anywhere in a paragraph. The parser limits the depth."""
    name = _name(element)
    if name in _UNSEEN or not isinstance(element.tag, str):
        return
    is_paragraph = name in _PARAGRAPHS
    inside = name == "t" if is_word else inside or is_paragraph
    pieces.append("\n" if is_paragraph else _SPACING.get(name, ""))
    if inside and element.text and name != "binary-data":
        pieces.append(element.text)
    for child in element:
        _collect(child, pieces, is_word=is_word, inside=inside)
        if inside and child.tail:
            pieces.append(child.tail)
    if is_paragraph:
        pieces.append("\n")
