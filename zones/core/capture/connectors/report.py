"""What a board yields, in words."""

from collections.abc import Iterator
from itertools import islice

from zones.core.capture.connectors.sample import Sample
from zones.core.reading.types import RawAd


def report(sample: Sample, *, shown: int) -> Iterator[str]:
    """Lines that are safe for a terminal, whatever the board sent."""
    for line in _lines(sample, shown):
        yield "".join(letter if letter.isprintable() else " " for letter in line[:500])


def _lines(sample: Sample, shown: int) -> Iterator[str]:
    listing, ads = sample.listing, list(sample.ads.values())
    yield f"{listing.connector.label} board {listing.token}: {listing.connector.board_url(listing.token)}"
    if employer := next((ad.company for ad in ads if ad.company), listing.employer):
        yield f"Employer: {employer}"
    verdict = "complete." if listing.is_complete else f"partial, so a capture would close no ad. {listing.gap}"
    yield f"Postings: {len(listing.ids):,}. The listing is {verdict}"
    if not listing.ids:
        yield "An empty board proves nothing: the address may be wrong, or the employer may have moved."
    if ads:
        stated = {
            "text": sum(bool(ad.description) for ad in ads),
            "a place": sum(bool(ad.location) for ad in ads),
            "a date": sum(bool(ad.published_at) for ad in ads),
            "a pay field": sum(bool(_pay(ad)) for ad in ads),
        }
        yield f"Of {len(ads):,} read: " + ", ".join(f"{count:,} with {what}" for what, count in stated.items()) + "."
    if sample.closed:
        yield f"Listed but already closed: {len(sample.closed):,}."
    if sample.unreadable:
        yield f"Could not be read: {len(sample.unreadable):,}. {next(iter(sample.unreadable.values()))}"
    for ad in islice(ads, shown):
        yield ""
        yield ad.title
        yield "  " + " | ".join(filter(None, (ad.location, ad.workplace, (ad.published_at or "")[:10], _pay(ad))))
        yield f"  {ad.url or ''}"


def _pay(ad: RawAd) -> str:
    amounts = " to ".join(f"{amount:,.10g}" for amount in dict.fromkeys((ad.salary_min, ad.salary_max)) if amount)
    period = ad.salary_period and f"per {ad.salary_period}"
    return " ".join(filter(None, (amounts, ad.salary_currency, period))) if amounts else ad.salary_text or ""
