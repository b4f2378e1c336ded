"""The settings of sign-in and entitlements, checked as they are read."""

import os
import re
from urllib.parse import urlsplit

from config.errors import SetupError
from config.safety import is_private
from web.identity.types import EVERYTHING, FEATURES, IdentitySettings, StoreSettings

ISSUER = "JOBCACHE_OIDC_ISSUER"
STORE = "JOBCACHE_STORE_URL"
TIERS = "JOBCACHE_STORE_FEATURES"
REQUIRE = "JOBCACHE_REQUIRE_SIGN_IN"
_EXAMPLES = {
    ISSUER: "https://id.example.org/realms/customers",
    "JOBCACHE_OIDC_CLIENT_ID": "jobcache",
    STORE: "https://store.example.org/delivery",
    "JOBCACHE_STORE_ISSUER": "https://store.example.org",
    "JOBCACHE_STORE_KEYS_URL": "https://store.example.org/jwks.json",
}
_OPTIONAL = [
    *(f"JOBCACHE_OIDC_{name}" for name in ("CLIENT_SECRET", "AUDIENCE", "SCOPES", "ROLES_CLAIM", "OWNER_ROLE")),
    "JOBCACHE_STORE_AUDIENCE",
    TIERS,
]
_PREFIXES = ("JOBCACHE_OIDC_", "JOBCACHE_STORE_")
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("", "0", "false", "no", "off"), False)


def identity_settings() -> IdentitySettings | None:
    """None where nothing is set. Half a set-up stops the start, since it would leave the site open."""
    given = sorted(name for name in os.environ if name.startswith(_PREFIXES) and _get(name))
    known = [*_EXAMPLES, *_OPTIONAL]
    if unknown := [name for name in given if name not in known]:
        raise SetupError(f"{unknown[0]} is not a setting. These are: {', '.join(sorted(known))}.")
    if (required := _SWITCH.get(_get(REQUIRE).lower())) is None:
        raise SetupError(f"{REQUIRE} is neither on nor off. Set it to 1 or 0.")
    if not given and not required:
        return None
    issuer = _address(ISSUER).removesuffix("/.well-known/openid-configuration")
    client_id = _needed("JOBCACHE_OIDC_CLIENT_ID")
    store = _store(issuer) if any(name.startswith("JOBCACHE_STORE_") for name in given) else None
    if store and _get(REQUIRE) and not required:
        raise SetupError(f"With {STORE} set, everyone has to sign in. Unset {REQUIRE}, or set it to 1.")
    return IdentitySettings(
        issuer=issuer,
        client_id=client_id,
        client_secret=_get("JOBCACHE_OIDC_CLIENT_SECRET"),
        audience=_get("JOBCACHE_OIDC_AUDIENCE") or client_id,
        scopes=" ".join(dict.fromkeys(["openid", *_get("JOBCACHE_OIDC_SCOPES").replace(",", " ").split()])),
        roles_claim=_get("JOBCACHE_OIDC_ROLES_CLAIM") or "realm_access.roles",
        owner_role=_get("JOBCACHE_OIDC_OWNER_ROLE") or "jobcache-owner",
        required=required or store is not None,
        store=store,
    )


def _store(provider: str) -> StoreSettings:
    url, issuer = _address(STORE), _needed("JOBCACHE_STORE_ISSUER")
    if issuer.rstrip("/") == provider.rstrip("/"):
        raise SetupError(f"JOBCACHE_STORE_ISSUER is the same as {ISSUER}. Set it to the iss of the store's tokens.")
    audience = _get("JOBCACHE_STORE_AUDIENCE") or "jobcache"
    return StoreSettings(url, issuer, _address("JOBCACHE_STORE_KEYS_URL"), audience, _tiers())


def _tiers() -> tuple[tuple[str, frozenset[str]], ...]:
    entries = [entry for entry in _get(TIERS).split(";") if entry.strip()]
    return tuple(map(_tier, entries)) or (*((name, frozenset([name])) for name in FEATURES), ("all", EVERYTHING))


def _tier(entry: str) -> tuple[str, frozenset[str]]:
    suffix, _, listed = map(str.strip, entry.partition("="))
    names = frozenset(listed.replace(",", " ").split())
    if not re.fullmatch(r"\S+", suffix) or not names or names - EVERYTHING - {"*"}:
        raise SetupError(
            f"{TIERS} cannot be read at “{entry.strip()}”. Write it as basic=search,tracker;pro=* "
            f"with these features: {', '.join(FEATURES)}."
        )
    return suffix, EVERYTHING if "*" in names else names


def _get(name: str) -> str:
    return os.environ.get(name, "").strip()


def _needed(name: str) -> str:
    if not (value := _get(name)):
        raise SetupError(f"{name} is missing, and the other sign-in settings need it. Write it as {_EXAMPLES[name]}")
    return value


def _address(name: str) -> str:
    value = _needed(name)
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[^\s#]*)?", value, re.ASCII):
        raise SetupError(f"{name} is not a usable address. Write it as {_EXAMPLES[name]}")
    if value.startswith("http:") and not is_private(urlsplit(value).hostname or ""):
        raise SetupError(f"{name} would send tokens over the internet in the clear. Write it as {_EXAMPLES[name]}")
    return value
