"""From a raw ad to its reading, step by step."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar

import msgspec
from xxhash import xxh3_64_intdigest

from seam.skills.matcher import Matcher
from zones.core.reading import dates, document, facts, fingerprint, places, skills
from zones.core.reading.types import Neighbours, RawAd, Reading

T = TypeVar("T")


def versions(matcher: Matcher) -> dict[str, str]:
    """Each step's version. A step reads the document, so that version is part of its own."""
    base = f"{document.VERSION}.{fingerprint.VERSION}"
    return {
        "skills": f"{base}.{skills.VERSION}.{matcher.version}",
        "places": f"{base}.{places.VERSION}",
        "dates": f"{base}.{dates.VERSION}",
        "facts": f"{base}.{places.VERSION}.{facts.VERSION}",
    }


def read_with(matcher: Matcher) -> str:
    """The versions as an ad stores them, so that a backfill finds the outdated ones without unpacking any."""
    return "".join(f"{step}={version};" for step, version in versions(matcher).items())


def digest(*parts: object) -> int:
    """A hash that fits a signed 64-bit column."""
    return xxh3_64_intdigest(msgspec.msgpack.encode(parts, order="deterministic")) >> 1


def text_hash(raw: RawAd) -> int:
    return digest(raw.title, raw.company, raw.description)


def read(
    raw: RawAd, *, matcher: Matcher, neighbours: Neighbours, seen: datetime, known: Reading | None = None
) -> Reading:
    """Read an ad first seen in this form at `seen`. Steps that `known` ran on the same input are not run again."""
    stamps: dict[str, int] = {}
    current = versions(matcher)

    def step(name: str, inputs: tuple[object, ...], run: Callable[[], T]) -> T:
        stamps[name] = digest(current.get(name), *inputs)
        if known and known.stamps.get(name) == stamps[name]:
            return getattr(known, name)
        return run()

    text = text_hash(raw)
    fields = digest(msgspec.structs.replace(raw, description=""))
    body = step("document", (document.VERSION, text), lambda: document.read_document(raw.title, raw.description))
    where = step("places", (text, fields, digest(neighbours)), lambda: places.read_places(raw, body, neighbours))
    countries = sorted({place.country for place in where.places})
    return Reading(
        document=body,
        skills=step("skills", (text,), lambda: skills.read_skills(body, raw.company, matcher)),
        places=where,
        dates=step("dates", (fields, seen.isoformat(), countries), lambda: dates.read_dates(raw, seen, countries)),
        facts=step("facts", (text, fields, where.places), lambda: facts.read_facts(raw, body, where.places)),
        fingerprint=step(
            "fingerprint", (document.VERSION, fingerprint.VERSION, text), lambda: fingerprint.fingerprint(body)
        ),
        stamps=stamps,
    )
