"""Who is behind a board."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

from zones.core.reading.types import RawAd
from zones.core.roles.names import spelled_in

_MARKUP = re.compile(r"<[^<>]*>")
_SUFFIX = re.compile(r"(?:\.(?:com|io|ai|co|org)|[-_ ]?(?:careers|jobs|hq|inc)|-\d)$", re.IGNORECASE)


def employer_name(site: str, ads: Collection[RawAd]) -> str:
    """The name that the hiring system gives, or else the board's short name as the ads' own text spells it."""
    if stated := Counter(ad.company for ad in ads if ad.company):
        return stated.most_common(1)[0][0]
    prose = _MARKUP.sub(" ", " ".join(ad.description[:20_000] for ad in islice(ads, 20))).replace("&amp;", "&")
    spelled = spelled_in(prose, site) or spelled_in(prose, _SUFFIX.sub("", site))
    return spelled or " ".join(word.capitalize() if word.islower() else word for word in re.split(r"[-_]", site))
