"""The text layer of a PDF. PDFium is not thread-safe, so only the process of `apart.py` calls it."""

import ctypes
from contextlib import closing
from itertools import islice, pairwise
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from zones.careervector.resumes.reading.limits import LOCKED, MAX_CHARACTERS, MAX_PAGES, TOO_LONG, Unreadable, damaged

_LEAST_LETTERS = 40  # a scanner's stamp, such as "Scanned with…", is no text layer
_SCAN = (
    "This PDF is a scan or a picture, with no text to read. "
    "Export a PDF from the original document, run text recognition (OCR) on it, or paste its text."
)


def pdf_text(content: bytes) -> str:
    try:
        with closing(pdfium.PdfDocument(content)) as document:
            text = _pages(document)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (Unreadable(LOCKED) if is_locked else damaged("PDF")) from None
    if sum(map(str.isalpha, text)) < _LEAST_LETTERS:
        raise Unreadable(_SCAN)
    return text


def _pages(document: pdfium.PdfDocument) -> str:
    if len(document) > MAX_PAGES:
        raise Unreadable(f"This PDF has {len(document):,} pages, over the limit of {MAX_PAGES}. Keep only the résumé.")
    pages, length = [], 0
    for page in document:
        with closing(page), closing(page.get_textpage()) as layer:
            if (length := length + layer.count_chars()) > MAX_CHARACTERS:
                raise Unreadable(TOO_LONG)
            pages.append(_page_text(page, layer))
    return "\n".join(pages).replace("\t\r \xa0", " ")  # Word for Mac maps its space to all four


def _page_text(page: pdfium.PdfPage, layer: pdfium.PdfTextPage) -> str:
    """PDFium drops a space that is drawn by itself, as wkhtmltopdf draws them, and so runs words together."""
    runs = list(islice(page.get_objects([raw.FPDF_PAGEOBJ_TEXT]), MAX_CHARACTERS))
    after_space = {_address(run.raw) for before, run in pairwise(runs) if _is_blank(before)}
    if not after_space:
        return str(layer.get_text_range())
    starts = [0]
    for at in range(layer.count_chars()):
        if (address := _address(raw.FPDFText_GetTextObject(layer, at))) in after_space:
            after_space.remove(address)
            starts.append(at)
    spans = pairwise([*starts, layer.count_chars()])
    return " ".join(layer.get_text_range(start, end - start) for start, end in spans if end > start)


def _is_blank(run: pdfium.PdfObject) -> bool:
    left, _, right, _ = run.get_bounds()
    return bool(right - left < 0.01)


def _address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value
