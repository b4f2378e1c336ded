"""A small sample of an ad's text, in two parts: what describes the job, and what the employer puts in every ad.

Only letters and digits count, so markup, punctuation and lost line breaks leave the sample as it is.
"""

import re
from bisect import bisect_right
from functools import cache, lru_cache

import msgspec
import numpy as np
from ahocorasick_rs import AhoCorasick
from xxhash import xxh3_64_intdigest

from seam.messages.document import Document

VERSION = 2

RUN = 16  # bytes in a compared run of text: about three words
ONE_IN = 12  # runs for each one sampled
MAX_BYTES = 30_000  # of each part
LONGEST_STOCK_LINE = 1_200  # a longer line has lost its breaks, and holds the job too

_NOT_WORD = bytes(byte for byte in range(128) if not chr(byte).isalnum() and chr(byte) != "\n")
_TYPOGRAPHY = re.compile(rb"[\xc2\xe2][\x80-\xbf]+")  # curly quotes, dashes, bullets, in UTF-8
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
_STOCK_WORDS = (
    "equal opportunit", "equal employment", "sexual orientation", "national origin", "reasonable accommodation",
    "privacy notice", "privacy policy", "e-verify", "fair chance", "401(k)", "401k", "paid time off", "parental leave",
    "dental and vision", "dental, vision", "pay range", "salary range", "base pay", "base salary", "our mission",
    "founded in", "headquartered", "our values", "our culture", "we believe", "is a leading", "is the leading",
    "regardless of", "competitive salary", "benefits package", "encourage you to apply",
)  # fmt: skip


class Fingerprint(msgspec.Struct, frozen=True, array_like=True, order=True, gc=False):
    """The samples are sorted 16-bit hashes. Stored, so a new field goes last and has a default."""

    job: bytes
    stock: bytes
    exact: int  # a hash of all the text
    job_exact: int
    length: int


def fingerprint(document: Document) -> bytes:
    lines = _divide(document)
    job = b"".join([line for line, is_stock in lines if not is_stock])
    stock = b"".join([line for line, is_stock in lines if is_stock])
    whole = b"".join([line for line, _ in lines])
    found = Fingerprint(_sample(job), _sample(stock), xxh3_64_intdigest(whole), xxh3_64_intdigest(job), len(whole))
    return msgspec.msgpack.encode(found)


def decode(packed: bytes) -> Fingerprint:
    return msgspec.msgpack.decode(packed, type=Fingerprint)


def _divide(document: Document) -> list[tuple[bytes, bool]]:
    """The letters of each line but the title, and whether it is stock text."""
    text = document.text
    starts = [block.start for block in document.blocks]
    cued = {bisect_right(starts, start) - 1 for _, start, _ in _stock_words().find_matches_as_indexes(text.lower())}
    lines = []
    in_stock = False
    for number, (block, line) in enumerate(zip(document.blocks, _letters(text).split(b"\n"), strict=False)):
        if block.kind == "heading":
            in_stock = _is_stock_heading(text[block.start : block.end])
        if block.kind != "title":
            lines.append((line, (in_stock or number in cued) and len(line) <= LONGEST_STOCK_LINE))
    return lines


@cache
def _stock_words() -> AhoCorasick:
    return AhoCorasick(_STOCK_WORDS)


@lru_cache(maxsize=4096)
def _is_stock_heading(heading: str) -> bool:
    heading = heading.lower()
    return bool(_STOCK_HEADING.search(heading)) and not _JOB_HEADING.search(heading)


def _letters(text: str) -> bytes:
    letters = text.encode(errors="ignore").lower().translate(None, _NOT_WORD)
    return letters if letters.isascii() else _TYPOGRAPHY.sub(b"", letters)


def _sample(text: bytes) -> bytes:
    """The choice depends on a run's content alone, so two texts sample the same runs of what they share."""
    text = text[:MAX_BYTES]
    if len(text) < RUN:
        return b""
    words = np.ndarray((len(text) - 7,), "<u8", text, strides=(1,)) * np.uint64(0x9E3779B97F4A7C15)
    hashes = ((words[:-8] >> np.uint64(29)) ^ words[8:]) * np.uint64(0xC2B2AE3D27D4EB4F)
    chosen = (hashes[hashes < np.uint64(2**64 // ONE_IN)] >> np.uint64(40)).astype("<u2")
    chosen.sort()
    return chosen.tobytes()
