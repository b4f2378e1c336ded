"""The merge rule: a pure function from ads' traits to groups, whatever their order."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations

from zones.core.roles.traits import COPY_LENGTH, PIN, Traits

THIN = 60  # letters below which a text says nothing of the job
FEWEST_SAMPLES = 10  # fewer give no reliable share, and such texts must be equal

# The share of one ad's job part that the other must hold.
SAME_REFERENCE = 0.5
OTHER_BOARD = 0.75  # one place on two boards: each board edits the text
OTHER_PLACE = 0.85
COPY = 0.9  # also one place on one board, where a second ad is more likely a second job
SAME_GROUP = 0.7  # between the fullest ads of two groups, so that a vague ad cannot bridge two jobs
OF_THE_WHOLE = 0.6  # of the shorter text, in case a job's own words were taken for stock text

YEARS_APART = 3  # asking this many more years, and twice as many, is another level

ALL_PAIRS = 16  # more ads than this under one key are compared with their likeliest few only
PROBES = 24
LIKELIEST = 6


class _Ad:
    """Ads with equal traits, and a node of the union-find forest."""

    def __init__(self, traits: Traits, ids: list[int]) -> None:
        self.traits = traits
        self.ids = ids
        self.parent = self
        self.fullest = self
        self.marks = dict(traits.marks)
        self.years = {traits.source: {traits.years}} if traits.years >= 0 else {}

    @cached_property
    def whole(self) -> frozenset[int]:
        return frozenset(memoryview(self.traits.text.job + self.traits.text.stock).cast("H"))

    @cached_property
    def job(self) -> frozenset[int]:
        return frozenset(memoryview(self.traits.text.job).cast("H"))

    @cached_property
    def skills(self) -> frozenset[int]:
        return frozenset(memoryview(self.traits.skills).cast("H"))

    @property
    def thin(self) -> bool:
        return self.traits.text.length < THIN

    def root(self) -> "_Ad":
        node = self
        while node.parent is not node:
            node.parent = node.parent.parent
            node = node.parent
        return node


def group(traits: Mapping[int, Traits]) -> list[list[int]]:
    """The ads' ids, a sorted list for each role."""
    ids = defaultdict(list)
    for ad_id, found in traits.items():
        ids[found].append(ad_id)
    ads = [_Ad(found, ids[found]) for found in sorted(ids)]
    _join_pinned(ads)
    links = [(-strength, i, j) for i, j in _pairs(ads) if (strength := _strength(ads[i], ads[j]))]
    for _, i, j in sorted(links):
        a, b = ads[i].root(), ads[j].root()
        if a is not b and _may_join(a, b):
            _join(a, b)
    groups: dict[_Ad, list[int]] = defaultdict(list)
    for ad in ads:
        groups[ad.root()] += ad.ids
    return sorted(part for root, found in groups.items() for part in _parts(root, sorted(found)))


def _parts(root: _Ad, ids: list[int]) -> list[list[int]]:
    """Equal traits that say too little, such as a bare title, are no sign of one job."""
    if len(ids) > 1 and ids == sorted(root.ids) and PIN not in root.marks and not _strength(root, root):
        return [[ad_id] for ad_id in ids]
    return [ids]


def _join_pinned(ads: list[_Ad]) -> None:
    first: dict[str, _Ad] = {}
    for ad in ads:
        if (pin := ad.marks.get(PIN)) and first.setdefault(pin, ad) is not ad:
            _join(first[pin], ad)


def _pairs(ads: list[_Ad]) -> set[tuple[int, int]]:
    sharing = defaultdict(list)
    for number, ad in enumerate(ads):
        for key in ad.traits.keys:
            sharing[key].append(number)
    pairs: set[tuple[int, int]] = set()
    for numbers in {tuple(numbers) for numbers in sharing.values() if len(numbers) > 1}:
        pairs.update(combinations(numbers, 2) if len(numbers) <= ALL_PAIRS else _likely_pairs(ads, numbers))
    return pairs


def _likely_pairs(ads: list[_Ad], numbers: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """Pair each ad with the last few to share a sample, a place or a reference with it, which takes linear time."""
    last: dict[object, int] = {}
    for number in numbers:
        traits = ads[number].traits
        kind = (traits.employer, traits.marks, traits.years)
        signs: list[object] = [(traits.text.exact, kind), *traits.references]
        if ads[number].thin:
            signs.append((traits.text.exact, kind, traits.places))
        elif signs[0] not in last:
            samples = memoryview(traits.text.job or traits.text.stock).cast("H")[:PROBES]
            signs += [*((sample, kind) for sample in samples), *samples]
        others = dict.fromkeys(last[sign] for sign in signs if sign in last)
        yield from ((other, number) for other in list(others)[:LIKELIEST])
        last.update(dict.fromkeys(signs, number))


def _strength(a: _Ad, b: _Ad) -> float:
    """How surely two ads with one title are one job; 0 when they are not."""
    x, y = a.traits, b.traits
    same_employer = bool(x.employer) and x.employer == y.employer
    same_place = any(set(x.places).intersection(y.places))
    same_reference = not set(x.references).isdisjoint(y.references)
    same_text = x.text.exact == y.text.exact and x.text.length > 0
    if a.thin or b.thin:
        known_apart = x.employer and y.employer and not same_employer
        return 0.1 * ((same_reference and not known_apart) or (same_employer and same_place and same_text))
    if same_reference:
        needed = SAME_REFERENCE if same_employer else OTHER_BOARD
    elif same_employer:
        needed = OTHER_PLACE if not same_place else COPY if x.source == y.source else OTHER_BOARD
    elif same_place and _related(x.employer, y.employer):
        needed = OTHER_PLACE
    elif _is_copy(a, b) and _one_employer(x, y) and (same_place or not x.employer or not y.employer):
        needed = COPY
    else:
        return 0
    overlap = _overlap(a, b)
    return overlap + same_text + same_employer if overlap >= needed else 0


def _overlap(a: _Ad, b: _Ad) -> float:
    """One board may cut an ad short or add to it, but two jobs each say something that the other does not."""
    if a.traits.text.exact == b.traits.text.exact:
        return 1
    if _ask_for_other_skills(a, b):
        return 0
    sides = ((a, b), (b, a))
    shares = [len(one.job & other.whole) / len(one.job) for one, other in sides if len(one.job) >= FEWEST_SAMPLES]
    if shares:
        shared = len(a.whole & b.whole) / min(len(a.whole), len(b.whole))
        return max(shares) if shared >= OF_THE_WHOLE else min(*shares, shared)
    same_job_part = a.traits.text.job_exact == b.traits.text.job_exact
    return same_job_part * len(a.whole & b.whole) / max(len(a.whole), len(b.whole), 1)


def _ask_for_other_skills(a: _Ad, b: _Ad) -> bool:
    """This tells two jobs apart where stock text that nothing marks as such drowns the difference."""
    shared = len(a.skills & b.skills)
    return min(len(a.skills), len(b.skills)) - shared >= max(2, shared / 2)


def _related(a: str, b: str) -> bool:
    """As "Vanderlande" and "Vanderlande Industries" are."""
    return bool(a and b) and (a.startswith(b) or b.startswith(a))


def _is_copy(a: _Ad, b: _Ad) -> bool:
    if min(a.traits.text.length, b.traits.text.length) < COPY_LENGTH:
        return False
    return a.traits.text.exact == b.traits.text.exact or len(a.whole & b.whole) >= COPY * len(a.whole | b.whole)


def _one_employer(x: Traits, y: Traits) -> bool:
    """Two employers may fill in one template; an agency or a parent company leaves the employer's name in."""
    if not x.employer or not y.employer or _related(x.employer, y.employer):
        return True
    return x.names_employer != y.names_employer or (
        x.names_employer and (x.text.exact == y.text.exact or x.source != y.source)
    )


def _may_join(a: _Ad, b: _Ad) -> bool:
    if any(a.marks.get(name, value) != value for name, value in b.marks.items()):
        return False
    for source in a.years.keys() & b.years.keys():
        years = a.years[source] | b.years[source]
        if max(years) >= max(2 * min(years), min(years) + YEARS_APART):
            return False
    x, y = a.fullest, b.fullest
    if x.thin or y.thin or PIN in a.marks or PIN in b.marks:
        return True
    if not _one_employer(x.traits, y.traits):
        return bool(_strength(x, y))  # nor can an ad with no employer bridge two employers
    return _overlap(x, y) >= SAME_GROUP or not set(x.traits.references).isdisjoint(y.traits.references)


def _join(a: _Ad, b: _Ad) -> None:
    b.parent = a
    a.marks = b.marks | a.marks
    for source, years in b.years.items():
        a.years.setdefault(source, set()).update(years)
    a.fullest = max(a.fullest, b.fullest, key=lambda ad: (not ad.thin, bool(ad.traits.employer), len(ad.job)))
