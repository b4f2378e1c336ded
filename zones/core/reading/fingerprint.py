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

VERSION = 1

RUN = 16  # bytes in a compared run of text: about three words
ONE_IN = 12  # runs for each one sampled
MAX_BYTES = 30_000  # of each part
LONGEST_STOCK_LINE = 1_500  # a longer line has lost its breaks, and holds the job too

_NOT_WORD = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_TYPOGRAPHY = re.compile(rb"\xe2[\x80-\xbf].|\xc2[\xa0-\xbf]", re.DOTALL)  # curly quotes, dashes, bullets, in UTF-8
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
    "dental", "pay range", "salary range", "base pay", "base salary", "our mission", "founded in", "headquartered",
    "our values", "our culture", "we believe", "is a leading", "is the leading", "regardless of", "competitive salary",
    "benefits package", "encourage you to apply",
)  # fmt: skip


class Fingerprint(msgspec.Struct, frozen=True, array_like=True, order=True, gc=False):
    """The samples are sorted 16-bit hashes."""

    job: bytes
    stock: bytes
    exact: int  # a hash of all the text
    length: int


def fingerprint(document: Document) -> bytes:
    job, stock = (_letters(lines) for lines in _divide(document))
    body = _letters(
        [document.text[next((b.start for b in document.blocks if b.kind != "title"), len(document.text)) :]]
    )
    return msgspec.msgpack.encode(Fingerprint(_sample(job), _sample(stock), xxh3_64_intdigest(body), len(body)))


def decode(packed: bytes) -> Fingerprint:
    return msgspec.msgpack.decode(packed, type=Fingerprint)


def _divide(document: Document) -> tuple[list[str], list[str]]:
    text = document.text
    starts = [block.start for block in document.blocks]
    cued = {bisect_right(starts, start) - 1 for _, start, _ in _stock_words().find_matches_as_indexes(text.lower())}
    job: list[str] = []
    stock: list[str] = []
    in_stock = False
    for number, block in enumerate(document.blocks):
        line = text[block.start : block.end]
        if block.kind == "heading":
            in_stock = _is_stock_heading(line)
        if block.kind != "title":
            is_stock = (in_stock or number in cued) and len(line) <= LONGEST_STOCK_LINE
            (stock if is_stock else job).append(line)
    return job, stock


@cache
def _stock_words() -> AhoCorasick:
    return AhoCorasick(_STOCK_WORDS)


@lru_cache(maxsize=4096)
def _is_stock_heading(heading: str) -> bool:
    heading = heading.lower()
    return bool(_STOCK_HEADING.search(heading)) and not _JOB_HEADING.search(heading)


def _letters(lines: list[str]) -> bytes:
    text = "".join(lines).encode(errors="ignore").lower().translate(None, _NOT_WORD)
    return text if text.isascii() else _TYPOGRAPHY.sub(b"", text)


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
