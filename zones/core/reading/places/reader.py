"""Put an ad's places, workplace and remote scope together, each with its evidence."""

from collections.abc import Iterable
from functools import lru_cache

from seam.messages.document import Document
from seam.messages.vocabulary import Evidence, Place
from zones.core.reading.places import gazetteer, prose
from zones.core.reading.places.context import Context
from zones.core.reading.places.location import Segment
from zones.core.reading.places.scope import read_scope
from zones.core.reading.places.senses import Sense
from zones.core.reading.places.sentences import lower
from zones.core.reading.places.spelling import key
from zones.core.reading.places.workplace import read_workplace
from zones.core.reading.types import Neighbours, RawAd, Whereabouts

_MAX_EVIDENCE = 640


def read_places(raw: RawAd, document: Document, neighbours: Neighbours) -> Whereabouts:
    text, lowered = document.text, lower(document.text)
    context = Context(raw, neighbours)
    main, others = context.fields.main, context.fields.others
    country = _country(raw.country) if raw.country else None
    settled = [*_settle(main, context, country), *_settle(others, context, None)]

    in_main = _located(sense for _, senses in settled[: len(main)] for sense in senses)
    in_others = _located(sense for _, senses in settled[len(main) :] for sense in senses) if others else []
    found = {
        "location": (raw.location, in_main),
        "country": (raw.country, [country] if country and not in_main else []),
        "secondary_locations": ("; ".join(raw.secondary_locations), in_others),
    }
    if country and not in_main:
        settled.append((Segment("", ()), [] if any(senses for _, senses in settled) else [country]))
    if not any(senses for _, senses in settled):
        passage = prose.on_labelled_line(text) or prose.in_title(raw.title)
        if passage:
            found[passage.source] = (passage.words, _located(map(context.settle, passage.places)))

    evidence = [_evidence("places", source, words or "") for source, (words, senses) in found.items() if senses]
    claim = read_workplace(raw, context.fields.segments, text, lowered)
    scope = read_scope(settled, context, text, lowered) if claim and claim.workplace == "remote" else None
    if claim:
        evidence.append(_evidence("workplace", claim.source, claim.words))
    if scope:
        evidence.append(_evidence("remote_from", scope.source, scope.words))
    return Whereabouts(
        places=_narrowest(tuple(sense for _, senses in found.values() for sense in senses)),
        workplace=claim.workplace if claim else None,
        remote_from=scope.codes if scope else (),
        evidence=tuple(evidence),
    )


def _country(field: str) -> Sense | None:
    return next((sense for sense in gazetteer.senses(key(field[:100])) if sense.kind == "country"), None)


def _settle(segments: Iterable[Segment], context: Context, country: Sense | None) -> list[tuple[Segment, list[Sense]]]:
    code = country.country if country else None
    settled = [(segment, [context.settle(named, code) for named in segment.places]) for segment in segments]
    named = [(segment, sense) for segment, senses in settled for sense in senses] if country else []
    if len(named) == 1:
        segment, sense = named[0]
        # A lone name with no meaning in the stated country is a namesake of a town that GeoNames lacks.
        if sense.kind == "city" and sense.country != code and len(segment.places[0].mentions) == 1 and sense.weight < 7:
            return [(segment, []) for segment, _ in settled]
    return settled


def _located(senses: Iterable[Sense]) -> list[Sense]:
    return [sense for sense in senses if sense.kind != "area"]


@lru_cache(maxsize=2048)
def _narrowest(senses: tuple[Sense, ...]) -> tuple[Place, ...]:
    """Each place once. A country or region gives its turn to the first place named inside it."""
    inside: dict[str, Sense] = {}
    for sense in sorted(senses, key=lambda each: each.kind != "city"):
        if sense.kind == "city":
            inside.setdefault(sense.region_id, sense)
        if sense.kind != "country":
            inside.setdefault(sense.country, sense)
    narrowed = (
        sense if sense.kind == "city" else inside.get(sense.region_id or sense.country, sense) for sense in senses
    )
    return tuple(dict.fromkeys(map(gazetteer.place_of, narrowed)))


def _evidence(fact: str, source: str, words: str) -> Evidence:
    return Evidence(fact, source, words if len(words) <= _MAX_EVIDENCE else words[: _MAX_EVIDENCE - 1] + "…")
