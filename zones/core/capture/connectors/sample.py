"""Reading a board, or its first few ads, into memory."""

from dataclasses import dataclass, field

from seam.fetch import Client, FetchError, Missing
from zones.core.capture.connectors.base import Connector, Listing
from zones.core.reading.types import RawAd


@dataclass
class Sample:
    listing: Listing
    ads: dict[str, RawAd] = field(default_factory=dict)  # by the posting's id
    unreadable: dict[str, str] = field(default_factory=dict)  # why a listed posting gave no ad
    closed: set[str] = field(default_factory=set)  # listed, though its own page is gone


def read(
    connector: Connector, client: Client, token: str, *, details: int | None = None, first_page: bool = False
) -> Sample:
    """`details` limits the postings that are fetched one by one. Raises `FetchError` if nothing could be listed."""
    sample = Sample(connector.listing(client, token))
    for page in sample.listing:
        for entry in page:
            tried = len(sample.ads) + len(sample.unreadable) + len(sample.closed)
            if details is not None and tried >= details and not connector.whole_board:
                break
            try:
                sample.ads[entry.id] = connector.ad(client, token, entry)
            except Missing:
                sample.closed.add(entry.id)
            except FetchError as error:
                sample.unreadable[entry.id] = str(error)
        if first_page:
            break
    return sample
