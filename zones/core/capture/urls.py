"""Finding an ad by any of its addresses."""

from seam.addresses import posting_parts
from zones.core.reading.pipeline import digest


def url_hash(url: str | None) -> int | None:
    return digest(*parts) if (parts := posting_parts(url)) else None
