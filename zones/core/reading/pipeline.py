"""From a raw ad to its reading, step by step."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import batched
from typing import Any, NamedTuple

import msgspec
from xxhash import xxh3_64_intdigest

from seam.skills.matcher import Matcher
from zones.core.reading import dates, document, facts, fingerprint, places, skills
from zones.core.reading.cues import TOGETHER
from zones.core.reading.types import Neighbours, RawAd, Reading

Step = tuple[tuple[object, ...], Callable[[], object]]


class Ask(NamedTuple):
    raw: RawAd
    neighbours: Neighbours
    seen: datetime  # when the ad was first seen in this form
    known: Reading | None = None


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
    return next(read_all([Ask(raw, neighbours, seen, known)], matcher))


def read_all(asks: Iterable[Ask], matcher: Matcher) -> Iterator[Reading]:
    """A step is not run again on the same input, whether a known reading or an earlier one of these ads had it."""
    current = versions(matcher)
    results: dict[tuple[str, int], Any] = {}
    for some in batched(asks, TOGETHER):
        ads = [_Ad(ask, matcher) for ask in some]
        # One step over many ads, and then the next, keeps its code and tables in the processor's cache.
        for name, step in _STEPS.items():
            for ad in ads:
                inputs, run = step(ad)
                stamp = ad.stamps[name] = digest(current.get(name), *inputs)
                if (name, stamp) not in results:
                    is_known = ad.known and ad.known.stamps.get(name) == stamp
                    results[name, stamp] = getattr(ad.known, name) if is_known else run()
                ad.found[name] = results[name, stamp]
        yield from (Reading(**ad.found, stamps=ad.stamps) for ad in ads)


class _Ad:
    """Each step gives all that it reads, and the way to run it."""

    def __init__(self, ask: Ask, matcher: Matcher) -> None:
        self.raw, self.neighbours, self.seen, self.known = ask
        self.matcher = matcher
        self.text = text_hash(self.raw)
        self.fields = digest(msgspec.structs.replace(self.raw, description=""))
        self.found: dict[str, Any] = {}
        self.stamps: dict[str, int] = {}

    def document(self) -> Step:
        return (document.VERSION, self.text), lambda: document.read_document(self.raw.title, self.raw.description)

    def places(self) -> Step:
        inputs = (self.text, self.fields, digest(self.neighbours))
        return inputs, lambda: places.read_places(self.raw, self.found["document"], self.neighbours)

    def skills(self) -> Step:
        return (self.text,), lambda: skills.read_skills(self.found["document"], self.raw.company, self.matcher)

    def dates(self) -> Step:
        countries = sorted({place.country for place in self.found["places"].places})
        return (self.fields, self.seen.isoformat(), countries), lambda: dates.read_dates(self.raw, self.seen, countries)

    def facts(self) -> Step:
        where = self.found["places"].places
        return (self.text, self.fields, where), lambda: facts.read_facts(self.raw, self.found["document"], where)

    def fingerprint(self) -> Step:
        inputs = (document.VERSION, fingerprint.VERSION, self.text)
        return inputs, lambda: fingerprint.fingerprint(self.found["document"])


_STEPS = {step.__name__: step for step in (_Ad.document, _Ad.places, _Ad.facts, _Ad.fingerprint, _Ad.skills, _Ad.dates)}
