"""Our roles and our searches, as OpenSearch does them best.

It is spared some of our work: labels for facet values, skills' aliases, mixing employers, and ordering ties by date.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, get_args

import msgspec

from benchmarks.market_data import CHUNK, Pool, Role, chunks
from benchmarks.peer import WORDS, Peer, running_peer
from benchmarks.timing import Call, note
from seam.messages.search import AGES, PAY_FLOORS, YEARS, ChoiceFacet, Search
from web.search.params import FACETS
from zones.core.search.index.schema import CHOICES
from zones.core.search.query import Term, is_filler, parse

Json = dict[str, Any]

INDEX = "roles"
UNSTATED = "-"  # a value like any other, which costs less than a `missing` aggregation
CHECKPOINT = 25 * CHUNK
MAPPINGS = {
    "_source": {"includes": ["card"], "recovery_source_includes": ["card"]},
    "properties": {
        "card": {"type": "object", "enabled": False},
        "title": WORDS,
        "text": WORDS,
        **{name: {"type": "keyword", "eager_global_ordinals": True} for name in get_args(ChoiceFacet)},
        **{name: {"type": "integer"} for name in ("years", "age", "pay")},
        "per_skill": {"type": "float", "index": False},
    },
}


def peer_folder(data: Path, size: int) -> Path:
    return data / str(size) / "opensearch"


def build_peer(data: Path, pool: Pool, size: int) -> None:
    """Goes on from its last checkpoint."""
    folder = peer_folder(data, size)
    progress, complete = folder / "progress", folder / "complete"
    if complete.exists():
        return
    with running_peer(folder) as peer:
        if not progress.exists():
            peer.create(INDEX, MAPPINGS)
            progress.write_text("0")
        for start in range(int(progress.read_text()), size, CHECKPOINT):
            end = min(start + CHECKPOINT, size)
            peer.add(INDEX, ([(r.card.id, document(r)) for r in roles] for roles in chunks(pool, end, start=start)))
            peer.ask("POST", f"/{INDEX}/_flush")
            progress.write_text(str(end))
            note(f"OpenSearch holds {end:,} of {size:,} roles")
        peer.ask("POST", f"/{INDEX}/_forcemerge?max_num_segments=1")
        if (held := peer.count(INDEX)) != size:
            raise RuntimeError(f"OpenSearch holds {held:,} roles, not {size:,}. Remove {folder}.")
        peer.ask("POST", f"/{INDEX}/_flush")
    complete.touch()


@contextmanager
def peer_of(data: Path, pool: Pool, size: int) -> Iterator[Peer]:
    build_peer(data, pool, size)
    with running_peer(peer_folder(data, size)) as peer:
        yield peer


def document(role: Role) -> Json:
    card = role.card
    labels = {name: list(CHOICES[name].labels(card)) for name in get_args(ChoiceFacet)}
    places = dict.fromkeys(label.text for name in ("city", "region", "country") for label in labels[name])
    remote = "remote" if card.workplace == "remote" else ""
    return {
        "card": card,
        "title": card.title,
        "text": "\n".join([card.title, card.company or "", *places, remote, role.text]),
        **{name: [label.value for label in found] or UNSTATED for name, found in labels.items()},
        "years": -1 if card.min_years is None else card.min_years,
        "age": card.posted.toordinal(),
        "pay": (card.pay and card.pay.yearly_max) or -1,
        "per_skill": 1 / (len(card.skills) + 2),
    }


def peer_call(search: Search, today: date) -> Call:
    names = FACETS if search.facets is None else search.facets
    filters = _filters(search, today)
    # A facet is counted without its own filter, so only such filters wait until after the query.
    late = {name: clause for name, clause in filters.items() if name != "skill" and name in map(_filter_of, names)}
    groups: dict[str, Json] = {}
    for name in names:
        own = _filter_of(name) if _filter_of(name) in late else "all"
        groups.setdefault(own, {})[name] = _aggregation(name, search.facet_size, today)
    aggregations: Json = {}
    for own, group in groups.items():
        others = [clause for name, clause in late.items() if name != own]
        aggregations |= {f"without_{own}": {"filter": {"bool": {"filter": others}}, "aggs": group}} if others else group
    body = {
        "size": search.limit,
        "track_total_hits": True,
        "query": _query(search, [clause for name, clause in filters.items() if name not in late]),
        "aggs": aggregations,
    }
    if late:
        body["post_filter"] = {"bool": {"filter": list(late.values())}}
    if not search.q and search.sort != "match":
        body["sort"] = [{"age": "desc"}]
    return Call(f"/{INDEX}/_search?request_cache=false", msgspec.json.encode(body))


def _query(search: Search, filters: list[Json]) -> Json:
    query = parse(search.q)
    groups = [group for group in query.wanted if not is_filler(group)] or query.wanted
    wanted = [{"bool": {"should": [_term(term) for term in group]}} for group in groups] or [{"match_all": {}}]
    unwanted = [_term(term) for term in query.unwanted]
    if search.sort == "match" and search.abilities:
        # Each skill had scores 1, and a stored 1 / (skills + 2) makes that our ratio with no script.
        had = [{"constant_score": {"filter": {"term": {"skill": skill}}}} for skill in search.abilities.skills]
        matching = {"bool": {"filter": wanted + filters, "must_not": unwanted, "should": had}}
        return {"function_score": {"query": matching, "field_value_factor": {"field": "per_skill"}}}
    in_title = [_term(term, "title", boost=3) for group in groups for term in group]
    return {"bool": {"must": wanted, "filter": filters, "must_not": unwanted, "should": in_title}}


def _term(term: Term, field: str = "text", boost: int = 1) -> Json:
    return {"match_phrase" if len(term.words) > 1 else "match": {field: {"query": term.text, "boost": boost}}}


def _filters(search: Search, today: date) -> dict[str, Json]:
    """The filters that the workload draws: one value of a facet, years, age and pay."""
    chosen = search.filters
    filters: dict[str, Json] = {_filter_of(name): {"term": {name: value}} for name, (value,) in chosen.include.items()}
    if chosen.max_years is not None:
        filters["years"] = {"range": {"years": {"gte": 0, "lte": chosen.max_years}}}
    if chosen.max_age_days is not None:
        filters["age"] = {"range": {"age": {"gte": today.toordinal() - chosen.max_age_days}}}
    if chosen.min_pay is not None:
        filters["pay"] = {"range": {"pay": {"gte": chosen.min_pay}}}
    return filters


def _filter_of(facet: str) -> str:
    return "place" if facet in ("country", "region", "city") else facet


def _aggregation(name: str, size: int, today: date) -> Json:
    """Limits are counted in ranges that do not overlap, which is cheaper and adds up to the same."""
    edges = {
        "years": [0, *(years + 1 for years in YEARS)],
        "age": sorted(today.toordinal() - days for days in AGES),
        "pay": [0, *PAY_FLOORS],
    }.get(name)
    if edges is None:
        return {"terms": {"field": name, "size": size + 1}}
    ranges = [{"from": low, "to": high} for low, high in zip([-1, *edges], [*edges, 2**31 - 1], strict=True)]
    return {"range": {"field": name, "ranges": ranges}}
