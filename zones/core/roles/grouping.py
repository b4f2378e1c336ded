"""From ads' traits to groups, whatever their order. Only the ads that a change can reach are decided anew."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from zones.core.roles.merging import Node, join, may_join, strength
from zones.core.roles.traits import PIN, Traits

ALL_PAIRS = 16  # more ads than this under one key are compared with their likeliest few only
PROBES = 24
LIKELIEST = 6
FEWEST = 3

Pair = tuple[Node, Node]

_traits = attrgetter("traits")


class Published(NamedTuple):
    traits: Traits
    role_id: str


Finder = Callable[[set[int]], Mapping[int, Published]]  # the unchanged ads with any of these keys, each given once


def group(
    changed: Mapping[int, Traits], before: Iterable[Published] = (), find: Finder = lambda keys: {}
) -> list[list[int]]:
    """A sorted list of ad ids for each role that may differ. `before` is what the changed or deleted ads were.

    Ads that no chain of likenesses joins cannot affect each other, so this equals grouping the whole corpus.
    """
    around = _Surroundings(find)
    seeds = {around.add(traits, ad_id=ad_id) for ad_id, traits in changed.items()}
    seeds |= {around.add(ad.traits, role_id=ad.role_id) for ad in before}
    nodes = sorted((node for node in around.reach(seeds) if node.ids), key=_traits)
    _join_pinned(nodes)
    rank = {node: number for number, node in enumerate(nodes)}
    links = [(-found, rank[a], rank[b]) for (a, b), found in around.strengths.items() if found and a in rank]
    for _, i, j in sorted(links):
        a, b = nodes[i].root(), nodes[j].root()
        if a is not b and may_join(a, b):
            join(a, b)
    groups: dict[Node, list[int]] = defaultdict(list)
    for node in nodes:
        groups[node.root()] += node.ids
    return sorted(part for root, found in groups.items() for part in _parts(root, sorted(found)))


class _Surroundings:
    """The ads that share a key with those reached so far."""

    def __init__(self, find: Finder) -> None:
        self.strengths: dict[Pair, float] = {}  # of the pairs compared, the lesser traits first
        self._find = find
        self._nodes: dict[Traits, Node] = {}
        self._sharing: dict[int, list[Node]] = defaultdict(list)
        self._followed: set[int] = set()
        self._tied: dict[str, list[Node]] = defaultdict(list)  # by role or pin, until that is reached
        self._likely: dict[int, dict[Node, list[Node]]] = {}

    def add(self, traits: Traits, *, ad_id: int | None = None, role_id: str | None = None) -> Node:
        if (node := self._nodes.get(traits)) is None:
            node = self._nodes[traits] = Node(traits)
            for key in traits.keys:
                self._sharing[key].append(node)
        if ad_id is not None:
            node.ids.append(ad_id)
        if role_id:
            node.roles.add(role_id)
        for tie in filter(None, (role_id, node.marks.get(PIN))):
            self._tied[tie].append(node)
        return node

    def reach(self, seeds: set[Node]) -> set[Node]:
        """The seeds, and all that is like them, in a role with them or pinned to them, and so on."""
        frontier = seeds | {node for key in self._follow(seeds) for pair in self._shifted(key) for node in pair}
        reached: set[Node] = set()
        ties: set[str | None] = set()
        while frontier:
            reached |= frontier
            self._follow(frontier)
            ties.update(tie for node in frontier for tie in (*node.roles, node.marks.get(PIN)))
            tied = {node for tie in self._tied.keys() & ties for node in self._tied.pop(tie)}
            frontier = tied.union(*map(self._alike, sorted(frontier, key=_first_key))) - reached
        return reached

    def _follow(self, nodes: set[Node]) -> set[int]:
        if keys := {key for node in nodes for key in node.traits.keys} - self._followed:
            self._followed |= keys
            for ad_id, ad in self._find(keys).items():
                self.add(ad.traits, ad_id=ad_id, role_id=ad.role_id)
        return keys

    def _alike(self, node: Node) -> list[Node]:
        others = {other for key in node.traits.keys for other in self._partners(node, key)} if node.ids else ()
        return [other for other in others if other is not node and self._strength(node, other)]

    def _partners(self, node: Node, key: int) -> list[Node]:
        if key not in self._likely:
            present = [other for other in self._sharing[key] if other.ids]
            if len(present) <= ALL_PAIRS:
                return present
            partners = self._likely[key] = defaultdict(list)
            for a, b in _pairs(present):
                partners[a].append(b)
                partners[b].append(a)
        return self._likely[key].get(node, [])

    def _shifted(self, key: int) -> list[Pair]:
        """In a crowd, an ad that comes or goes also changes which of the others are compared."""
        if len(sharing := self._sharing[key]) <= ALL_PAIRS:
            return []
        then = set(_pairs([node for node in sharing if node.roles]))
        now = {(a, b) for a in sharing if a.ids for b in self._partners(a, key) if a.traits < b.traits}
        parted = [(a, b) for a, b in then - now if a.roles & b.roles]
        return parted + [pair for pair in now - then if self._strength(*pair)]

    def _strength(self, a: Node, b: Node) -> float:
        pair = (a, b) if a.traits < b.traits else (b, a)
        if pair not in self.strengths:
            self.strengths[pair] = strength(*pair)
        return self.strengths[pair]


def _first_key(node: Node) -> tuple[int, ...]:
    """Ads of one title are compared one after another, while their samples are still unpacked."""
    return node.traits.keys[:1]


def _pairs(nodes: list[Node]) -> Iterator[Pair]:
    """In a crowd, each ad with the last few to share a sample, a place or a reference, which takes linear time."""
    nodes = sorted(nodes, key=_traits)
    if len(nodes) <= ALL_PAIRS:
        yield from ((a, b) for number, b in enumerate(nodes) for a in nodes[:number])
        return
    last: dict[object, Node] = {}
    kinds: dict[object, dict[object, Node]] = defaultdict(dict)
    earlier: dict[Node, list[Node]] = {}
    for node in nodes:
        traits, text = node.traits, node.traits.text
        last_of_kind = kinds[traits.employer, traits.marks, traits.years]
        copies: list[object] = [(text.exact,), (text.exact, traits.places)] if node.thin else [(text.exact,)]
        is_new_text = not node.thin and copies[0] not in last_of_kind
        samples = memoryview(text.job or text.stock).cast("H")[:PROBES].tolist() if is_new_text else []
        found = dict.fromkeys(
            chain(
                map(last_of_kind.get, copies),
                map(last.get, traits.references),
                map(last_of_kind.get, samples),
                map(last.get, samples),
            )
        )
        others = earlier[node] = list(filter(None, found))[:LIKELIEST]
        if is_new_text and 0 < len(others) < FEWEST:  # one unlike neighbour must not cut an ad off from the rest
            others += [other for other in earlier[others[0]] if other not in found][: FEWEST - len(others)]
        yield from ((other, node) for other in others)
        last_of_kind.update(dict.fromkeys(copies + samples, node))
        last.update(dict.fromkeys(chain(traits.references, samples), node))


def _join_pinned(nodes: list[Node]) -> None:
    first: dict[str, Node] = {}
    for node in nodes:
        if (pin := node.marks.get(PIN)) and first.setdefault(pin, node) is not node:
            join(first[pin], node)


def _parts(root: Node, ids: list[int]) -> list[list[int]]:
    """Equal traits that say too little, such as a bare title, are no sign of one job."""
    if len(ids) > 1 and ids == sorted(root.ids) and PIN not in root.marks and not strength(root, root):
        return [[ad_id] for ad_id in ids]
    return [ids]
