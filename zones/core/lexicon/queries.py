from functools import cache

from seam.skills.matcher import Matcher
from zones.core.lexicon.seed import seed_lexicon


@cache
def current_matcher() -> Matcher:
    return Matcher(seed_lexicon())
