from seam.messages.document import Document
from zones.core.reading.places import gazetteer
from zones.core.reading.places.context import Context
from zones.core.reading.places.location import parse_location
from zones.core.reading.types import Neighbours, RawAd, Whereabouts


def read_places(raw: RawAd, document: Document, neighbours: Neighbours) -> Whereabouts:
    segments = [each for text in (raw.location or "", *raw.secondary_locations) for each in parse_location(text)]
    context = Context(raw, neighbours, segments)
    senses = [context.settle(named) for segment in segments for named in segment.places]
    return Whereabouts(tuple(dict.fromkeys(gazetteer.place_of(each) for each in senses if each.kind != "area")))
