"""What happened to a saved role."""

from collections.abc import Iterator

from seam.messages.document import Document
from seam.messages.roles import RoleCard
from web import labels
from zones.careervector.tracker.types import News, Terms

GONE = News("gone", "This role is no longer listed here. Your copy of the ad is kept.")


def terms_of(card: RoleCard) -> Terms:
    places = sorted({labels.place_label(place) for place in card.places})
    sponsorship = {True: "yes", False: "no", None: ""}[card.sponsorship]
    facts = {
        "Pay": labels.pay_label(card.pay) if card.pay else "",
        "Title": card.title,
        "Place": labels.some_of(places, 3, "; "),
        "Workplace": labels.value_label("workplace", card.workplace or ""),
        "Employment": labels.value_label("employment", card.employment or ""),
        "Sponsorship": labels.value_label("sponsorship", sponsorship),
    }
    return Terms(card.id, facts, card.closed, card.reposts, card.pay.yearly_max if card.pay else None)


def news_between(seen: Terms, now: Terms) -> Iterator[News]:
    if now.closed and not seen.closed:
        yield News("closed", f"Closed on {labels.day_label(now.closed)}.")
    for name, after in now.facts.items():
        if (before := seen.facts.get(name, after)) != after:
            text = f"{name} changed from {before or 'not stated'} to {after or 'not stated'}."
            yield News("pay" if name == "Pay" else "changed", text)
    if not now.closed and now.reposts > seen.reposts:
        yield News("reposted", "Posted again.")
    elif seen.closed and not now.closed:
        yield News("reopened", "Open again.")
    if now.role_id != seen.role_id:
        yield News("merged", "Merged with another listing of the same role.")


def lines_only_in(one: Document, other: Document) -> list[str]:
    known = set(other.text.splitlines())
    return [line for line in one.text.splitlines() if line not in known]
