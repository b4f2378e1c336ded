"""Remote, hybrid or on site: from the fields, unless the text plainly says otherwise."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from seam.messages.vocabulary import Workplace
from zones.core.reading.places.location import Segment
from zones.core.reading.places.sentences import sentences
from zones.core.reading.places.spelling import key
from zones.core.reading.places.statements import CUES, EMPLOYER, ROLE, TERMS, statement
from zones.core.reading.types import RawAd

_WORDS: dict[Workplace, re.Pattern[str]] = {
    "remote": re.compile(
        r"\b(?:(?<!not )(?<!non )(?<!no )(?:fully)?remot(?:e|ely|o|a)|work(?:ing)? (?:from|at) home|home ?(?:based"
        r"|office)|wfh"
        r"|telecommute|telework|teletravail|teletrabajo|anywhere(?! in )|distributed|zdaln\w+|a distance)\b"
        r"|\bvirtual\b(?! \w+ \w)|^anywhere|リモート|远程"
    ),
    "hybrid": re.compile(r"\b(?:hybrid[eo]?|h?ibrid[oa]|hybrydow\w+|(?:partial(?:ly)?|partly|teilweise) remote)\b"),
    "onsite": re.compile(
        r"\b(?:on ?site|in ?office|in person|office based|presencial|presentiel|vor ort|sur site|no[nt]? remote)\b"
    ),
}
_FIELD_ONLY: dict[str, Workplace] = {"true": "remote", "yes": "remote", "office": "onsite", "flexible": "hybrid"}
_HYBRID_REMOTE = re.compile(r"(?:hybrid|partial(?:ly)?|partly|teilweise) remote|remote hybrid")
_TITLE_PARTS = re.compile(r"[()\[\]|,:/]|\s[-–—]\s?|[-–—]\s")
_TITLE_CUE = re.compile("remot|hybrid|site|office|person|home|wfh|[^\x00-\x7f–—]")  # accents may hide a word
_TITLE_TAG = re.compile(
    r"^(?:(?:100|fully|full|us|usa|uk) )?(?:remote|remoto|hybrid|on ?site|in office|in person|work from home|wfh)"
    r"(?:$| (?:in|from|within|us|usa|uk|eu|emea|europe|only|first|role|position|work|or|\d)\b)"
    r"|(?:^| )(?:remote|remoto|hybrid|onsite|work from home|wfh)$"
    r"|^remote (?!sens|site|oper|support|monitor|patient|control|access|pilot|desk|area|hands|system|weapon|service)"
)


class Claim(Struct, frozen=True):
    workplace: Workplace
    strength: int
    source: str
    words: str


@lru_cache(maxsize=4096)
def workplace_in(label: str) -> Workplace | None:
    """The workplace that a field or a part of a location names. Of several on offer, the freest."""
    words = key(label)
    if _HYBRID_REMOTE.search(words) and "/" not in label:
        return "hybrid"
    return next((workplace for workplace, pattern in _WORDS.items() if pattern.search(words)), None)


def read_workplace(raw: RawAd, segments: Sequence[Segment], text: str, lowered: str) -> Claim | None:
    located = _from_location(raw, segments)
    stated = _from_field((raw.workplace or "")[:200])
    # A flag is often a form's default, while someone wrote "London (Hybrid)".
    if stated is None or (located and located.strength == ROLE):
        stated = located
    claims = [*_from_title(raw.title), *_from_text(text, lowered, raw.title)]
    written = _plainest(claims)
    if written and written.strength == EMPLOYER and written.workplace == "remote" and _has_town(segments):
        return stated  # a remote-first employer still has jobs in its offices
    if stated is None or written is None or written.workplace == stated.workplace:
        return stated or written
    agreeing = max((claim.strength for claim in claims if claim.workplace == stated.workplace), default=0)
    if located and located.workplace == "remote" and located.strength < ROLE:
        return stated  # remote is one choice among offices, whose rules the text gives
    only_flagged = stated.workplace == "remote" and located is None and not agreeing
    is_plain = written.strength >= (TERMS if only_flagged else ROLE) and agreeing < ROLE
    # "On site" in a hybrid role's text speaks of its office days.
    return written if is_plain and (stated.workplace, written.workplace) != ("hybrid", "onsite") else stated


def _has_town(segments: Sequence[Segment]) -> bool:
    return any(place.best.kind == "city" for segment in segments for place in segment.places)


@lru_cache(maxsize=256)
def _from_field(label: str) -> Claim | None:
    workplace = label and (workplace_in(label) or _FIELD_ONLY.get(key(label)))
    if label and re.match(r"\W*hybrid\b", label, re.IGNORECASE):  # whatever it goes on to explain
        workplace = "hybrid"
    return Claim(workplace, ROLE, "workplace", label) if workplace else None


def _from_location(raw: RawAd, segments: Sequence[Segment]) -> Claim | None:
    found = [workplace_in(segment.text) for segment in segments]
    workplace = next((each for each in _WORDS if each in found), None)
    if workplace is None:
        return None
    offices = [
        segment
        for segment, named in zip(segments, found, strict=True)
        if named != workplace and (named or _has_town([segment]))
    ]
    words = segments[found.index(workplace)].text
    others = [other for other in raw.secondary_locations if workplace_in(other[:200]) == workplace]
    if others and workplace_in((raw.location or "")[:200]) != workplace:
        return Claim(workplace, TERMS if offices else ROLE, "secondary_locations", others[0])
    return Claim(workplace, TERMS if offices else ROLE, "location", raw.location or words)


def _from_title(title: str) -> Iterator[Claim]:
    if not _TITLE_CUE.search(title[:300].lower()):
        return
    for part in _TITLE_PARTS.split(title[:300]):
        if _TITLE_TAG.search(key(part)) and (workplace := workplace_in(part)):
            yield Claim(workplace, ROLE, "title", title)


def _from_text(text: str, lowered: str, title: str) -> Iterator[Claim]:
    for start, end in sentences(CUES, text):
        if (start or not title) and (found := statement(lowered[start:end])):
            yield Claim(found.workplace, found.strength, "description", text[start:end].strip())


def _plainest(claims: list[Claim]) -> Claim | None:
    if not claims:
        return None
    best = max(claims, key=lambda claim: claim.strength)
    if best.workplace == "onsite":
        # Hybrid ads say "on site" too, of their office days, while on-site ads do not say "hybrid".
        hybrid = [claim for claim in claims if claim.workplace == "hybrid" and claim.strength >= best.strength]
        return hybrid[0] if hybrid else best
    disputed = best.strength == EMPLOYER and any(claim.workplace != best.workplace for claim in claims)
    return None if disputed else best
