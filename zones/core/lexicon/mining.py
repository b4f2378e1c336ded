"""The queue of unknown terms: names that ads list beside skills, and that the lexicon does not read."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db import transaction

from seam.skills.matcher import Matcher, alias_key
from zones.core.capture.models import Ad
from zones.core.db import CORE, advisory_lock
from zones.core.lexicon.collisions import commonness
from zones.core.lexicon.evidence import sentence_around
from zones.core.lexicon.models import Mining, Term, TermAlias, UnknownTerm
from zones.core.lexicon.queries import current_matcher
from zones.core.packing import unpack
from zones.core.reading.types import Reading

NEWEST_ADS = 20_000
MIN_ADS = 3
QUEUE_LENGTH = 500
PAUSE = timedelta(minutes=30)  # between two searches of a corpus that keeps growing
ORDINARY = 3.0  # Zipf; from here on, an accepted term needs a confirming term nearby
TOO_COMMON = 4.1

_WORD = r"[A-Za-z]?[A-Z][\w+#]{0,30}(?:[.&-]\w{1,20})?"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,2}})"
_JOINER = r"(?:,? (?:and|or|und|oder|et|ou|y|&) |, | ?/ ?)"
_END = r"(?=[,;/)\n]|\.(?!\w)| (?:and|or|&|\(|/)|$)"
_NEXT = re.compile(rf"{_JOINER}{_NAME}{_END}")
_PREVIOUS = re.compile(rf"(?:[,:(/] ?| [a-z]+ ){_NAME}{_JOINER}\Z")
_CUED = re.compile(
    rf"(?:xperience (?:with|using)|roficien\w{{1,2}} (?:in|with)|amiliar(?:ity)? with|nowledge of) {_NAME}{_END}"
)


@dataclass
class _Tally:
    ads: int = 0
    employers: set[int | None] = field(default_factory=set)
    spellings: Counter[str] = field(default_factory=Counter)
    fields: Counter[str] = field(default_factory=Counter)
    sample: str = ""


def mine_if_due(*, now: datetime) -> None:
    last_ad = Ad.objects.order_by("id").values_list("id", flat=True).last()
    last = Mining.objects.first()
    if last_ad is None or (last and (last.last_ad_id == last_ad or now - last.mined_at < PAUSE)):
        return
    with advisory_lock("lexicon mining", wait=False) as held:
        if held:
            _store(_count(_newest_readings(), current_matcher()))
            Mining.objects.update_or_create(defaults={"mined_at": now, "last_ad_id": last_ad})


def request_mining() -> None:
    Mining.objects.all().delete()


def _newest_readings() -> Iterator[tuple[int | None, Reading]]:
    ads = Ad.objects.order_by("-id").values_list("role__company", "packed_reading")[:NEWEST_ADS]
    return ((company, unpack(packed, Reading)) for company, packed in ads.iterator(chunk_size=200))


def _count(readings: Iterable[tuple[int | None, Reading]], matcher: Matcher) -> dict[str, _Tally]:
    tallies: dict[str, _Tally] = defaultdict(_Tally)
    for company, reading in readings:
        text = reading.document.text
        skills = [skill for mention in reading.skills.mentions if (skill := matcher.skills.get(mention.id))]
        fields = Counter(name for skill in skills if skill.kind != "soft" for name in skill.fields[:1])
        for key, match in {alias_key(match["name"]): match for match in _names(reading)}.items():
            tally = tallies[key]
            tally.ads += 1
            tally.employers.add(company)
            tally.spellings[match["name"]] += 1
            tally.fields.update(name for name, _ in fields.most_common(1))
            tally.sample = tally.sample or "".join(sentence_around(text, *match.span("name")))
    return {key: tally for key, tally in tallies.items() if tally.ads >= MIN_ADS and _is_unknown(tally, matcher)}


def _names(reading: Reading) -> Iterator[re.Match[str]]:
    text = reading.document.text
    yield from _CUED.finditer(text)
    for mention in reading.skills.mentions:
        if mention.kind in ("tool", "certification"):
            before = _PREVIOUS.search(text, max(mention.start - 60, 0), mention.start)
            yield from filter(None, (before, _NEXT.match(text, mention.end)))


def _is_unknown(tally: _Tally, matcher: Matcher) -> bool:
    text = tally.spellings.most_common(1)[0][0]
    is_word = not text.isupper() and commonness(text) > TOO_COMMON
    return len(text.replace(".", "")) > 2 and not is_word and not matcher.lookup(text) and not matcher.find(text)


def _store(tallies: dict[str, _Tally]) -> None:
    """What the operator dismissed, switched off or removed is not offered again."""
    refused = TermAlias.objects.exclude(pinned=None, term__state=Term.State.IN_USE).values_list("key", flat=True)
    with transaction.atomic(using=CORE):
        settled = {*refused, *UnknownTerm.objects.filter(dismissed=True).values_list("key", flat=True)}
        keys = sorted(tallies.keys() - settled, key=lambda key: (-len(tallies[key].employers), -tallies[key].ads, key))
        UnknownTerm.objects.filter(dismissed=False).exclude(key__in=keys[:QUEUE_LENGTH]).delete()
        UnknownTerm.objects.bulk_create(
            [_row(key, tallies[key]) for key in keys[:QUEUE_LENGTH]],
            update_conflicts=True,
            unique_fields=["key"],
            update_fields=["text", "ads", "employers", "field", "ordinary", "sample"],
        )


def _row(key: str, tally: _Tally) -> UnknownTerm:
    text = tally.spellings.most_common(1)[0][0]
    return UnknownTerm(
        key=key,
        text=text,
        ads=tally.ads,
        employers=len(tally.employers),
        field=next((name for name, _ in tally.fields.most_common(1)), "office"),
        ordinary=commonness(text) >= ORDINARY,
        sample=tally.sample,
    )
