"""A small sample of an ad's text, in two parts: what describes the job, and what the employer puts in every ad.

Only letters and digits count, so markup, punctuation and lost line breaks leave the sample as it is.
"""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from operator import attrgetter

import msgspec
import numpy as np
from xxhash import xxh3_64_intdigest

from seam.messages.document import Document
from zones.core.reading.cues import Cues, scan

VERSION = 2

RUN = 16  # bytes in a compared run of text: about three words
ONE_IN = 12  # runs for each one sampled
MAX_BYTES = 30_000  # of each part
LONGEST_STOCK_LINE = 1_200  # a longer line has lost its breaks, and holds the job too

_START = attrgetter("start")
_LOWER = bytes(range(256)).lower()
_NOT_WORD = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "\n")
# Curly quotes, dashes and bullets, in UTF-8. A pattern that starts with one fixed byte is much the faster.
_TYPOGRAPHY = re.compile(rb"\xe2[\x80-\xbf]+"), re.compile(rb"\xc2[\x80-\xbf]+")
_JOB_HEADING = re.compile(
    r"\b(?:role|job|position|team|opportunity:?$|responsib|duties|qualif|require|skills|experience|about you\b|"
    r"you(?:.ll| will)? (?:do|bring|need|have|are|be)|looking for|aufgaben|profil|poste|missions|functie|puesto)"
)
_STOCK_HEADING = re.compile(
    r"^(?:about|why|life at|working at|über|à propos|over|sobre)\b|who we are|benefit|perks|we offer|in it for you|"
    r"you.ll (?:get|love)|our (?:values|mission|culture|story|commitment|company)|compensation|salary|\bpay\b|"
    r"equal |\beeo|diversity|inclusion|privacy|accommodat|to apply|(?:hiring|interview) process|company|"
    r"wir bieten|avantages|nous offrons|wij bieden|ofrecemos|beneficios"
)
_STOCK_WORDS = Cues(
    "equal opportunit|equal employment|sexual orientation|national origin|reasonable accommodation|privacy notice"
    "|privacy policy|e-verify|fair chance|401(k)|401k|paid time off|parental leave|dental and vision|dental, vision"
    "|pay range|salary range|base pay|base salary|our mission|founded in|headquartered|our values|our culture"
    "|we believe|is a leading|is the leading|regardless of|competitive salary|benefits package|encourage you to apply"
)


class Fingerprint(msgspec.Struct, frozen=True, array_like=True, order=True, gc=False):
    """The samples are sorted 16-bit hashes. Stored, so a new field goes last and has a default."""

    job: bytes
    stock: bytes
    exact: int  # a hash of all the text
    job_exact: int
    length: int


def fingerprint(document: Document) -> bytes:
    lines, stock_lines = _letters(document.text).split(b"\n"), _stock_lines(document)
    if document.blocks and document.blocks[0].kind == "title":
        lines[0] = b""
    whole = b"".join(lines)
    stock = []
    for number in stock_lines:
        if len(lines[number]) <= LONGEST_STOCK_LINE:
            stock.append(lines[number])
            lines[number] = b""
    job = b"".join(lines)
    found = Fingerprint(
        _sample(job), _sample(b"".join(stock)), xxh3_64_intdigest(whole), xxh3_64_intdigest(job), len(whole)
    )
    return msgspec.msgpack.encode(found)


def decode(packed: bytes) -> Fingerprint:
    return msgspec.msgpack.decode(packed, type=Fingerprint)


def _stock_lines(document: Document) -> list[int]:
    """The numbers of the lines that hold stock words, or stand under a stock heading."""
    text, blocks = document.text, document.blocks
    stock = {bisect_right(blocks, at, key=_START) - 1 for _, at, _ in scan(text).hits.get(_STOCK_WORDS, ())}
    headings = [number for number, block in enumerate(blocks) if block.kind == "heading"]
    for number, following in pairwise([*headings, len(blocks)]):
        if _is_stock_heading(text[blocks[number].start : blocks[number].end]):
            stock.update(range(number, following))
    return sorted(stock - {-1})


@lru_cache(maxsize=4096)
def _is_stock_heading(heading: str) -> bool:
    heading = heading.lower()
    return bool(_STOCK_HEADING.search(heading)) and not _JOB_HEADING.search(heading)


def _letters(text: str) -> bytes:
    letters = text.encode(errors="ignore").translate(_LOWER, _NOT_WORD)
    for marks in _TYPOGRAPHY:
        letters = marks.sub(b"", letters)
    return letters


def _sample(text: bytes) -> bytes:
    """The choice depends on a run's content alone, so two texts sample the same runs of what they share."""
    text = text[:MAX_BYTES]
    if len(text) < RUN:
        return b""
    words = np.ndarray((len(text) - 7,), "<u8", text, strides=(1,)).copy()
    words *= 0x9E3779B97F4A7C15
    hashes = words[:-8] >> 29
    hashes ^= words[8:]
    hashes *= 0xC2B2AE3D27D4EB4F
    chosen = (hashes.compress(hashes < 2**64 // ONE_IN) >> 40).astype("<u2")
    chosen.sort()
    return chosen.tobytes()
