"""What a place name can mean."""

from typing import Literal

from msgspec import Struct

ID_PREFIX = "#"

# How much support a sense needs before it is believed.
QUALIFIED = 0  # a region or country beside it: "Home, PA"
ALONE = 1  # a phrase to itself: "Reading", but not "Reading Room"
ANYHOW = 2  # none: "Acme Toronto Labs"


class Sense(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    kind: Literal["city", "region", "country", "area"]
    country: str  # for an area such as EMEA, its name
    region_id: str = ""
    city_id: str = ""
    weight: float = 0  # how likely an ad is to mean it, on the scale of log10(population)
    standing: int = ANYHOW
    is_code: bool = False
    # Only in the entries that are filed under an id.
    name: str = ""
    latitude: float | None = None
    longitude: float | None = None

    def contains(self, other: Sense) -> bool:
        if self.kind in ("city", "area") or self.country != other.country:
            return False
        return self.kind == "country" or self.region_id == other.region_id
