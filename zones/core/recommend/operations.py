"""Making and delivering the lists that are due. Each is one transaction that holds its participant."""

import logging
import time
from datetime import UTC, datetime, timedelta

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import Q, QuerySet

from seam.messages.base import Unavailable
from seam.messages.facts import Profile
from zones.core.db import CORE
from zones.core.lanes.delivering import deliver
from zones.core.lanes.models import Participant
from zones.core.lanes.queries import profiles
from zones.core.reading.facts import occupation_of
from zones.core.recommend import taste, vectors
from zones.core.recommend.models import Person
from zones.core.recommend.queries import list_for, scope_for
from zones.core.recommend.scoring import Meaning
from zones.core.search.index.store import Array
from zones.core.search.scope import Scope, current_index

log = logging.getLogger(__name__)

TURN_SECONDS = 5  # then facts and erasures get theirs
REFRESH_SECONDS = 2
REST = 20  # times as long as refreshing took, so that a busy crawl costs the worker a twentieth of its time
RELEARN_AFTER, RETRY_AFTER = timedelta(days=1), timedelta(minutes=1)

_rest_until = datetime.min.replace(tzinfo=UTC)


def recommend_due(*, now: datetime) -> int:
    """First for those whose facts changed, then for those whose list is older than the market. Gives the count."""
    global _rest_until
    persons = Participant.objects.filter(noun="person", erased_at=None)
    if not persons.exists() or not (index := current_index()).size:
        return 0
    made = _serve(persons.filter(due__lte=now).order_by("due"), TURN_SECONDS, now)
    if now >= _rest_until:
        started = time.monotonic()
        stale = Q(person__corpus__lt=index.manifest.version) | Q(person__relearn_at__lte=now)
        if refreshed := _serve(persons.filter(stale, due=None).order_by("person__listed"), REFRESH_SECONDS, now):
            _rest_until = now + timedelta(seconds=REST * min(time.monotonic() - started, REFRESH_SECONDS))
        made += refreshed
    return made


def _serve(waiting: QuerySet[Participant], seconds: float, now: datetime) -> int:
    ids = list(waiting.values_list("id", flat=True)[:2_000])
    space = vectors.current_space() if ids else None
    made, deadline = 0, time.monotonic() + seconds
    held = waiting.select_related("person").select_for_update(no_key=True, skip_locked=True, of=("self",))
    for participant_id in ids:
        try:
            with transaction.atomic(using=CORE):
                for participant in held.filter(id=participant_id).order_by():
                    _recommend(participant, space, now)
                    made += 1
        except Unavailable, OperationalError:
            raise
        except Exception:  # one person's list must hold up nobody else's
            log.exception("A list of recommendations could not be made")
            Participant.objects.filter(id=participant_id, erased_at=None).update(due=now + RETRY_AFTER)
        if time.monotonic() > deadline:
            break
    return made


def _recommend(participant: Participant, space: vectors.Space | None, now: datetime) -> None:
    profile = profiles([participant.id]).get(participant.id, Profile())
    scope = scope_for(profile)
    person = getattr(participant, "person", None) or Person(participant=participant, listed=0, relearn_at=now)
    if participant.due or person.relearn_at <= now or person.space != (space.name if space else ""):
        edges, known = _learn(person, profile, scope, space, now)
    else:
        edges, known = taste.load_edges(participant.id), vectors.vectors_of(space, taste.wanted_titles(profile))
    meaning = _meaning(space, person, profile, edges, known) if space else Meaning()
    listing = list_for(scope, profile, edges, meaning, space=person.space if meaning != Meaning() else None)
    # By the clock, since a count would repeat after a crash between delivering and committing.
    person.listed, person.corpus = max(person.listed + 1, _microseconds()), listing.provenance.corpus
    person.save(force_insert=person._state.adding)
    Participant.objects.filter(id=participant.id).update(due=None)
    deliver(participant.key, listing, order=person.listed)


def _learn(
    person: Person, profile: Profile, scope: Scope, space: vectors.Space | None, now: datetime
) -> tuple[taste.Edges, dict[str, Array]]:
    """Gives the edges as stored, and the title vectors that the person's is composed of."""
    roles = taste.reactions(person.pk, scope.index, now=now)
    examples = taste.examples(scope.index, roles)
    edges = taste.Edges(roles, taste.affinities(profile, examples, scope.index, scope.matcher))
    taste.store_edges(person.pk, edges)
    weights = taste.title_weights(profile, examples)
    known = vectors.vectors_of(space, weights)
    person.vector, person.space = vectors.composed(known, weights), space.name if space else ""
    person.relearn_at = now + RELEARN_AFTER
    if settings.EMBEDDING_MODEL and weights.keys() - known.keys():  # the model is loading: soon, and then less often
        waited = timedelta(microseconds=_microseconds() - person.listed if person.listed else 0)
        person.relearn_at = now + min(max(RETRY_AFTER / 4, 2 * waited), 60 * RETRY_AFTER)
    return edges, known


def _meaning(
    space: vectors.Space, person: Person, profile: Profile, edges: taste.Edges, known: dict[str, Array]
) -> Meaning:
    wanted = {
        text: vectors.nearest(space, known[text].tolist(), field=occupation_of(text))
        for text in taste.wanted_titles(profile).keys() & known.keys()
    }
    likes = any(reaction.weight > 0 for reaction in edges.roles.values())
    return Meaning(wanted, vectors.nearest(space, person.vector) if likes and person.vector else {})


def _microseconds() -> int:
    return time.time_ns() // 1_000
