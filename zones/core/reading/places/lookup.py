"""Places as a person types and reads them."""

from seam.messages.vocabulary import ANYWHERE, Place
from zones.core.reading.places import gazetteer
from zones.core.reading.places.location import parse_location
from zones.core.reading.places.mentions import Mention
from zones.core.reading.places.names import POSTAL
from zones.core.reading.places.senses import ALONE
from zones.core.reading.places.spelling import key

_MAX_CHARACTERS = 200


def find_place(text: str) -> Place | None:
    """The place with this GeoNames id or region id, or the one that these words most likely name."""
    text = text.strip()[:_MAX_CHARACTERS]
    sense = gazetteer.by_id(text.upper()) if len(text) > 2 else None
    places = (named for segment in parse_location(text.upper()) for named in segment.places)
    sense = sense or next((each.best for each in places if any(map(_is_whole, each.mentions))), None)
    # Someone who types a common word into a box for places does mean the town.
    sense = sense or next((each for each in gazetteer.senses(key(text)) if each.kind == "city"), None)
    return gazetteer.place_of(sense) if sense and sense.kind != "area" else None


def _is_whole(mention: Mention) -> bool:
    return mention.needs == ALONE


def place_label(value: str) -> str:
    """The name to show for a country code, region id or city id. An unknown value is shown as it is."""
    sense = gazetteer.by_id(value)
    if sense is None:
        return "Anywhere" if value == ANYWHERE else value
    if sense.kind != "city":
        return sense.name
    around = gazetteer.by_id(sense.region_id if sense.country in POSTAL else sense.country)
    if around is None or (around.kind == "country" and around.name == sense.name):
        return sense.name
    return f"{sense.name}, {around.name}"
