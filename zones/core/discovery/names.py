"""From an employer's name to the tokens that it may use, and whether a board's name is that employer's."""

import re

from seam.names import name_key, name_words, word_set
from zones.core.capture.connectors import CONNECTORS, split, vendor_of
from zones.core.roles.names import glued

_BEFORE = re.compile(r"^(careers|jobs|work|openings|opportunities|find a job) (at|with|\|) ", re.IGNORECASE)
_AFTER = re.compile(
    r"[ |-]{1,3}\(?(external )?(careers?( (site|portal|page|opportunities))?|job board|jobs|external)\)?$",
    re.IGNORECASE,
)
# Words that a name gains or loses without meaning another employer.
_GENERIC = word_set("group holding holdings company technologies technology labs global international hq ai io app")
_SLUG = re.compile(r"[a-z0-9][a-z0-9-]{1,50}")


def tidy(name: str) -> str:
    """Without what a careers page's title adds."""
    return _AFTER.sub("", _BEFORE.sub("", name)) or name


def label_of(address: str) -> str:
    """The part of an address that spells the employer: "acme" in careers.acme.co.uk."""
    url = split(address)
    token = CONNECTORS["site"].token_in(url)
    return CONNECTORS["site"].short_name(token) if token and not vendor_of(url.hostname or "") else ""


def slugs(name: str, address: str) -> list[str]:
    """The likeliest first."""
    guesses = (label_of(address), name_key(name), glued(name), "-".join(name_words(name)), _core(name))
    return [slug for slug in dict.fromkeys(guesses) if _SLUG.fullmatch(slug)]


def is_same_employer(stated: str, name: str, address: str, *, linked: bool = False) -> bool:
    """Of a board that the employer's own site links to, less is asked: one name need only begin the other."""
    stated = tidy(stated)
    theirs = {name_key(stated), glued(stated), _core(stated)}
    ours = {key for one in (name, label_of(address)) for key in (name_key(one), _core(one)) if key}
    begins = (a.startswith(b) or b.startswith(a) for a in ours for b in theirs if b)
    return bool(ours & theirs) or (linked and any(begins))


def _core(name: str) -> str:
    words = [word for word in name_words(name) if word != "and"]
    while len(words) > 1 and words[-1] in _GENERIC:
        words.pop()
    return "".join(words)
