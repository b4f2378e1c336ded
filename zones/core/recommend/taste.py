"""From a person's facts to their edges and their vector."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import NamedTuple, cast

from django.db import connections

from seam.messages.base import canonical
from seam.messages.facts import InteractionKind, Profile
from seam.skills.matcher import Matcher
from zones.core.db import CORE
from zones.core.lanes.models import StoredFact
from zones.core.recommend.models import RoleEdge, SkillEdge
from zones.core.roles.models import Role
from zones.core.search.index.snapshot import Snapshot
from zones.core.search.words import plain_title, words

# A later kind says more, and replaces an earlier one for the same role.
WEIGHTS: dict[InteractionKind, float] = {"shown": 0, "picked": 0.2, "saved": 1, "dismissed": -0.6, "applied": 1.5}
HALF_LIFE = timedelta(days=60)
PASSED_OVER_AFTER = timedelta(days=7)  # shown this long ago, and never touched
EXAMPLES = 40  # the strongest feedback, for and against, from which taste is generalised
_IMPLIED = 0.4  # PostgreSQL implies databases
_LIKED_SKILLS = 60

# In one round trip, since every list pays for it.
_REPLACE_EDGES = """
DELETE FROM core_roleedge WHERE participant_id = %(person)s;
DELETE FROM core_skilledge WHERE participant_id = %(person)s;
INSERT INTO core_roleedge (participant_id, role_id, kind, weight)
SELECT %(person)s, edge->>0, edge->>1, (edge->>2)::float8 FROM jsonb_array_elements(%(roles)s::jsonb) edge;
INSERT INTO core_skilledge (participant_id, skill_id, held, liked)
SELECT %(person)s, edge->>0, (edge->>1)::float8, (edge->>2)::float8 FROM jsonb_array_elements(%(skills)s::jsonb) edge
"""


class Reaction(NamedTuple):
    kind: InteractionKind
    weight: float


class Affinity(NamedTuple):
    held: float
    liked: float


class Edges(NamedTuple):
    roles: dict[str, Reaction]
    skills: dict[str, Affinity]


class Example(NamedTuple):
    row: int
    title: str  # as the index and the title vectors know it
    kind: InteractionKind
    weight: float


def reactions(participant_id: str, index: Snapshot, *, now: datetime) -> dict[str, Reaction]:
    """By each role's id of today."""
    facts = StoredFact.objects.filter(participant_id=participant_id, stream__in=WEIGHTS, undone=False)
    rows = list(facts.exclude(stream="shown", at__gt=now - PASSED_OVER_AFTER).values_list("stream", "role_id", "at"))
    asked = {role_id for _, role_id, _ in rows}
    gone = asked - index.rows_of_roles(asked).keys() if asked else ()
    heirs = dict(Role.objects.filter(id__in=gone).values_list("id", "merged_into_id")) if gone else {}
    found, kinds = {}, list(WEIGHTS)
    for stream, role_id, at in sorted(rows, key=lambda row: (kinds.index(row[0]), row[2])):  # type: ignore[arg-type]
        kind = cast(InteractionKind, stream)
        fading = 0.5 ** (max(0, (now - at).days) / HALF_LIFE.days)
        found[heirs.get(role_id) or role_id] = Reaction(kind, WEIGHTS[kind] * fading)
    return found


def examples(index: Snapshot, roles: dict[str, Reaction]) -> list[Example]:
    """The most liked first."""
    telling = [role_id for role_id, reaction in roles.items() if reaction.weight]
    rows, titles = index.rows_of_roles(telling) if telling else {}, index.choices["title"]
    ordered = sorted(rows, key=lambda role_id: (-roles[role_id].weight, role_id))
    chosen = ordered if len(ordered) <= 2 * EXAMPLES else ordered[:EXAMPLES] + ordered[-EXAMPLES:]
    return [Example(rows[each], titles.labels[titles.first[rows[each]]].value, *roles[each]) for each in chosen]


def affinities(profile: Profile, shown: list[Example], index: Snapshot, matcher: Matcher) -> dict[str, Affinity]:
    stated = (*profile.abilities.skills, *profile.abilities.phrases) if profile.abilities else ()
    own = [skill for skill in map(matcher.lookup, stated) if skill]
    held = {wider: _IMPLIED for skill in own for wider in skill.broader} | {skill.id: 1.0 for skill in own}
    liked: defaultdict[str, float] = defaultdict(float)
    for example in shown:
        for asked in index.card(example.row).skills:
            liked[asked.id] += example.weight
    for title in profile.titles:  # a "Python developer" wants Python, whatever the role is called
        for skill in filter(None, map(matcher.lookup, words(title))):
            liked[skill.id] += 3 * (skill.kind == "tool")
    strongest = sorted((name for name in liked if liked[name]), key=lambda name: (-abs(liked[name]), name))
    return {name: Affinity(held.get(name, 0), liked.get(name, 0)) for name in (*held, *strongest[:_LIKED_SKILLS])}


def wanted_titles(profile: Profile) -> dict[str, str]:
    """Each as typed, by the text that is embedded for it."""
    return {text: title for title in profile.titles if (text := plain_title(title).lower())}


def title_weights(profile: Profile, shown: list[Example]) -> dict[str, float]:
    """What the person vector is composed of. Dismissals together never outweigh what is liked."""
    weights: defaultdict[str, float] = defaultdict(float, dict.fromkeys(wanted_titles(profile), 1.0))
    against = sum(-example.weight for example in shown if example.weight < 0)
    for example in shown:
        weights[example.title] += example.weight if example.weight > 0 else 0.3 * example.weight / max(1, against)
    return weights


def store_edges(participant_id: str, edges: Edges) -> None:
    roles, skills = (canonical([(name, *edge) for name, edge in each.items()]).decode() for each in edges)
    with connections[CORE].cursor() as cursor:
        cursor.execute(_REPLACE_EDGES, {"person": participant_id, "roles": roles, "skills": skills})


def load_edges(participant_id: str) -> Edges:
    roles = RoleEdge.objects.filter(participant_id=participant_id).values_list("role_id", "kind", "weight")
    skills = SkillEdge.objects.filter(participant_id=participant_id).values_list("skill_id", "held", "liked")
    return Edges(
        {role_id: Reaction(cast(InteractionKind, kind), weight) for role_id, kind, weight in roles},
        {skill_id: Affinity(held, liked) for skill_id, held, liked in skills},
    )
