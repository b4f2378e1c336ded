"""The merge rule: whether two ads are one job, and whether two groups of them may become one."""

from functools import lru_cache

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


class Node:
    """Ads with equal traits, and a node of the union-find forest."""

    def __init__(self, traits: Traits) -> None:
        self.traits = traits
        self.ids: list[int] = []
        self.roles: set[str] = set()  # in which ads with these traits were published
        self.parent: Node | None = None
        self.fuller: Node | None = None  # the fullest ad of its group, if that is another
        self.marks = dict(traits.marks)
        self.years = {traits.source: {traits.years}} if traits.years >= 0 else {}

    @property
    def whole(self) -> frozenset[int]:
        return _samples(self.traits.text.job, self.traits.text.stock)

    @property
    def job(self) -> frozenset[int]:
        return _samples(self.traits.text.job)

    @property
    def skills(self) -> frozenset[int]:
        return _samples(self.traits.skills)

    @property
    def thin(self) -> bool:
        return self.traits.text.length < THIN

    def root(self) -> Node:
        node = self
        while parent := node.parent:
            node.parent = parent.parent or parent
            node = node.parent
        return node


@lru_cache(maxsize=1_500)  # a set is fifty times its packed size, so few are kept
def _samples(*packed: bytes) -> frozenset[int]:
    return frozenset(memoryview(b"".join(packed)).cast("H"))


def strength(a: Node, b: Node) -> float:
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
    elif (same_place or not x.employer or not y.employer) and _one_employer(x, y) and _is_copy(a, b):
        needed = COPY
    else:
        return 0
    overlap = _overlap(a, b)
    return overlap + same_text + same_employer if overlap >= needed else 0


def _overlap(a: Node, b: Node) -> float:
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


def _ask_for_other_skills(a: Node, b: Node) -> bool:
    """This tells two jobs apart where stock text that nothing marks as such drowns the difference."""
    shared = len(a.skills & b.skills)
    return min(len(a.skills), len(b.skills)) - shared >= max(2, shared / 2)


def _related(a: str, b: str) -> bool:
    """As "Vanderlande" and "Vanderlande Industries" are."""
    return bool(a and b) and (a.startswith(b) or b.startswith(a))


def _is_copy(a: Node, b: Node) -> bool:
    if min(a.traits.text.length, b.traits.text.length) < COPY_LENGTH:
        return False
    if a.traits.text.exact == b.traits.text.exact:
        return True
    shared = len(a.whole & b.whole)
    return shared >= COPY * (len(a.whole) + len(b.whole) - shared)


def _one_employer(x: Traits, y: Traits) -> bool:
    """Two employers may fill in one template; an agency or a parent company leaves the employer's name in."""
    if not x.employer or not y.employer or _related(x.employer, y.employer):
        return True
    return x.names_employer != y.names_employer or (
        x.names_employer and (x.text.exact == y.text.exact or x.source != y.source)
    )


def may_join(a: Node, b: Node) -> bool:
    if any(a.marks.get(name, value) != value for name, value in b.marks.items()):
        return False
    for source in a.years.keys() & b.years.keys():
        years = a.years[source] | b.years[source]
        if max(years) >= max(2 * min(years), min(years) + YEARS_APART):
            return False
    x, y = a.fuller or a, b.fuller or b
    if x.thin or y.thin or PIN in a.marks or PIN in b.marks:
        return True
    if not _one_employer(x.traits, y.traits):
        return bool(strength(x, y))  # nor can an ad with no employer bridge two employers
    return _overlap(x, y) >= SAME_GROUP or not set(x.traits.references).isdisjoint(y.traits.references)


def join(a: Node, b: Node) -> None:
    b.parent = a
    a.marks = b.marks | a.marks
    for source, years in b.years.items():
        a.years.setdefault(source, set()).update(years)
    fullest = max(a.fuller or a, b.fuller or b, key=lambda ad: (not ad.thin, bool(ad.traits.employer), len(ad.job)))
    a.fuller = None if fullest is a else fullest
