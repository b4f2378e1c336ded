"""Who is behind a board."""

import re
from collections import Counter
from collections.abc import Collection
from itertools import islice

from zones.core.reading.types import RawAd

_MARKUP = re.compile(r"<[^<>]*>")
_SUFFIX = re.compile(r"(?:\.(?:com|io|ai|co|org)|[-_ ]?(?:careers|jobs|hq|inc)|-\d)$", re.IGNORECASE)


def employer_name(site: str, ads: Collection[RawAd]) -> str:
    """The name that the hiring system gives, or else the board's short name as the ads' own text spells it."""
    if stated := Counter(ad.company for ad in ads if ad.company):
        return stated.most_common(1)[0][0]
    prose = _MARKUP.sub(" ", " ".join(ad.description[:20_000] for ad in islice(ads, 20))).replace("&amp;", "&")
    spelled = _spelling(site, prose) or _spelling(_SUFFIX.sub("", site), prose)
    return spelled or " ".join(word.capitalize() if word.islower() else word for word in re.split(r"[-_]", site))


def _spelling(name: str, prose: str) -> str | None:
    letters = "[ .&'’-]{0,3}".join(letter for letter in name if letter.isalnum())
    found = re.findall(rf"(?<![\w/@.]){letters}(?!\w)", prose, re.IGNORECASE)
    spellings = Counter(spelling for spelling in found if spelling and not spelling.islower())
    # Capitals throughout are often only a heading's.
    return max(spellings, key=lambda spelling: (not spelling.isupper(), spellings[spelling]), default=None)
