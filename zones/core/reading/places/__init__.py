"""Where an ad's job is: its places, its workplace, and where it may be done from."""

from zones.core.reading.places.context import count_neighbours
from zones.core.reading.places.lookup import find_place, place_label
from zones.core.reading.places.reader import read_places

VERSION = 2

__all__ = ["VERSION", "count_neighbours", "find_place", "place_label", "read_places"]
