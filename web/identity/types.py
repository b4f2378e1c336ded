"""The operator's settings, and what a request is found to be. Settings import this module, so it imports little."""

from dataclasses import dataclass, field

FEATURES = {
    "search": "Search",
    "market": "Market figures",
    "resumes": "Résumés",
    "radar": "Recommendations",
    "tracker": "The tracker",
    "alerts": "Alerts",
}
EVERYTHING = frozenset(FEATURES)


@dataclass(frozen=True)
class StoreSettings:
    url: str
    issuer: str
    keys_url: str
    audience: str
    tiers: tuple[tuple[str, frozenset[str]], ...]  # each scope suffix, and the features that it opens


@dataclass(frozen=True)
class IdentitySettings:
    issuer: str
    client_id: str
    client_secret: str = field(repr=False)
    audience: str
    scopes: str
    roles_claim: str
    owner_role: str
    required: bool
    store: StoreSettings | None


@dataclass(frozen=True)
class Identity:
    issuer: str
    subject: str = field(repr=False)


@dataclass(frozen=True)
class Offer:
    title: str = ""
    text: str = ""
    price: str = ""
    url: str = ""


@dataclass(frozen=True)
class Visitor:
    """Someone who has signed in. With no features they are locked out. A pass or an app token names nobody."""

    features: frozenset[str]
    until: int
    identity: Identity | None = None
    offer: Offer | None = None
