"""Titles reduced to the words that name the job. Level, team, language and shift always stay."""

import re
from collections.abc import Set
from functools import lru_cache
from itertools import takewhile

from seam.names import fold, word_set, words

MAX_TITLE = 300

_NOISE = re.compile(
    r"\b[mwfhdvx](?: ?[/|] ?[mwfhdvx]){1,3}\b|\ball genders?\b|\(gn\)|(?<=\w)[*:]in\b"  # gender notes
    r"|[$€£] ?\d[\d,.]*k?\+?(?: ?(?:-|to) ?[$€£]?\d[\d,.]*k?)?"
    r"(?: ?(?:/|per |an? )(?:hr|hour|week|wk|year|yr))?(?: usd)?"
    r"|\b(?:sign[ -]?on|signing) bonus\b|\b(?:urgently|now) hiring\b|\b(?:req|jr|r|job id)?[ #-]?\d{5,}\b"
)
_PARTS = re.compile(r"[,()\[\]|:;@\u2013\u2014]| [-/]|[-/] | (?:in|at|near|based in) ")
_LOOSE_END = re.compile(r"(?: in| at| near)?[ ,(\[|:@/\u2013\u2014-]{0,9}$")
_LOOSE_START = re.compile(r"^[ ,)\]|:/\u2013\u2014-]+")
_SAME_WORD = {
    "sr": "senior", "snr": "senior", "jr": "junior", "jnr": "junior", "mgr": "manager", "assoc": "associate",
    "asst": "assistant", "rep": "representative", "vp": "vicepresident", "dir": "director", "i": "1", "ii": "2",
    "iii": "3", "iv": "4", "and": "", "of": "", "the": "", "ft": "fulltime", "pt": "parttime",
}  # fmt: skip
_ARRANGEMENT = word_set(
    "remote hybrid onsite on site fully 100 work from home wfh based office or and only first friendly anywhere"
)
_ARRANGED = ("remote", "hybrid", "onsite", "fromhome", "wfh", "based", "anywhere")
_AROUND = word_set("greater area metro city county region downtown bay us usa uk uae nyc sf multiple locations")
# A place can bear one of these names, as Lead and English do, but in a title it is not the place that is meant.
_TELLING = word_set(
    "senior junior lead staff principal associate head chief intern manager director day night days nights weekend "
    "english french german spanish dutch i ii iii iv 1 2 3 4 it hr pr ai qa ml"
)


def title_keys(title: str, local_words: Set[str]) -> set[str]:
    """The title without the ad's own places and employer, and with them: a copy may be placed elsewhere."""
    parts = _parts(title)
    whole = [word for part in parts for word in part]
    droppable = (local_words | _AROUND | _ARRANGEMENT) - _TELLING
    kept = [
        word for part in parts if "".join(part) not in droppable and not set(part) <= droppable for word in part
    ] or whole
    return {_key(whole), _key(kept), _key(_trim(kept, local_words - _TELLING))}


@lru_cache(maxsize=20_000)
def _parts(title: str) -> tuple[tuple[str, ...], ...]:
    text = _NOISE.sub(" ", fold(title[:MAX_TITLE])).replace("+", "plus").replace("c#", "csharp")
    parts = [tuple(words(part)) for part in _PARTS.split(text)]
    return tuple(part for part in parts if part and not _is_arrangement(part)) or ((title[:MAX_TITLE],),)


def _is_arrangement(part: tuple[str, ...]) -> bool:
    return _ARRANGEMENT.issuperset(part) and any(word in "".join(part) for word in _ARRANGED)


def _trim(found: list[str], local_words: Set[str]) -> list[str]:
    """Take a place off either end: "Remote Nurse", "Store Manager Leeds"."""
    start, end = 0, len(found)
    while end - start > 1 and (found[end - 1] in local_words or found[end - 1] in ("remote", "hybrid")):
        end -= 1
    while end - start > 1 and (found[start] in local_words or found[start] in ("remote", "hybrid")):
        start += 1
    return found[start:end]


def _key(found: list[str]) -> str:
    return "".join([_SAME_WORD.get(word, word) for word in found])


def shared_title(titles: list[str], local_words: Set[str]) -> str:
    """What titles that differ by place have in common: "Nurse" for "Nurse - Leeds" and "Nurse - York"."""
    split = [re.findall(r"\w+|\W", title) for title in titles]
    start = "".join(common_start(split))
    end = "".join(reversed(common_start([pieces[::-1] for pieces in split])))
    wanted = title_keys(titles[0], local_words)
    for part in (_LOOSE_END.sub("", start), _LOOSE_START.sub("", end)):
        if part and part.count("(") == part.count(")") and not wanted.isdisjoint(title_keys(part, set())):
            return part
    return titles[0]


def common_start(sequences: list[list[str]]) -> list[str]:
    return [same[0] for same in takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))]
