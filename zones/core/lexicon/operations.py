"""The operator's decisions. Each is published at once, and outlives imports and upgrades."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.db.models import Q

from seam.messages.base import Invalid
from seam.skills.matcher import alias_key
from zones.core.lexicon.models import MATCHABLE, Term, TermAlias, UnknownTerm
from zones.core.lexicon.publishing import changing
from zones.core.lexicon.resolving import term_id
from zones.core.lexicon.taxonomies.concepts import MAX_LABEL, tidy

_LIVE = Q(term__state=Term.State.IN_USE) | Q(term__state=Term.State.MERGED, term__merged_into__state="")


def create_term(
    *, name: str, kind: str, fields: Sequence[str], aliases: Sequence[str] = (), ambiguous: bool = False, now: datetime
) -> Term:
    """A dormant, disabled or deleted skill of this name is taken over."""
    with changing(now=now):
        return _create(name, kind, fields, aliases, ambiguous)


def edit_term(*, term: Term, name: str, kind: str, fields: Sequence[str], now: datetime) -> None:
    """The id stays, and a new name becomes an alias."""
    with changing(now=now):
        if not term.aliases.filter(key=_key(name)).exists():
            _add_alias(term, name, ambiguous=False)
        Term.objects.filter(id=term.id).update(name=tidy(name), kind=kind, fields=list(fields), edited=True)


def enable_terms(*, ids: Collection[str], now: datetime) -> None:
    """This also undoes a merge or a deletion. A dormant skill has its name pinned on."""
    with changing(now=now):
        for term in Term.objects.filter(id__in=ids):
            Term.objects.filter(id=term.id).update(state=Term.State.IN_USE, merged_into=None)
            for alias in term.aliases.filter(MATCHABLE):
                _refuse_if_taken(alias.key, alias.text, term)
            if not TermAlias.objects.filter(MATCHABLE, _family(term)).exists():
                named = term.aliases.filter(key=_key(term.name)).first()
                _add_alias(term, term.name, ambiguous=bool(named and named.ambiguous))


def disable_terms(*, ids: Collection[str], now: datetime) -> None:
    with changing(now=now):
        Term.objects.filter(id__in=ids).update(state=Term.State.DISABLED, merged_into=None)


def delete_terms(*, ids: Collection[str], now: datetime) -> None:
    with changing(now=now):
        Term.objects.filter(id__in=ids).update(state=Term.State.DELETED, merged_into=None)


def merge_terms(*, ids: Collection[str], into: str, now: datetime) -> None:
    """The aliases of the others count for the skill that is kept."""
    with changing(now=now):
        if not (others := set(ids) - {into}):
            raise Invalid("A skill cannot be merged into itself.")
        if not Term.objects.filter(id=into, state=Term.State.IN_USE).exists():
            raise Invalid("The skill to keep must be in use: enable it first.")
        merged = Term.objects.filter(Q(id__in=others) | Q(merged_into__in=others))
        merged.update(state=Term.State.MERGED, merged_into=into)


def add_alias(*, term: Term, text: str, ambiguous: bool, now: datetime) -> None:
    with changing(now=now):
        _add_alias(term, text, ambiguous)


def pin_alias(*, alias: TermAlias, pinned: bool | None, ambiguous: bool = False, now: datetime) -> None:
    """On, off, or with `None` back to the rules. An alias that only the operator wrote then goes."""
    with changing(now=now):
        if pinned or (pinned is None and alias.trusted):
            _refuse_if_taken(alias.key, alias.text, alias.term)
        row = TermAlias.objects.filter(id=alias.id)
        if pinned is None and alias.sources == ["operator"]:
            row.delete()
        else:
            row.update(pinned=pinned, pinned_ambiguous=ambiguous)


def accept_unknown_terms(*, ids: Collection[int], now: datetime) -> None:
    """Each becomes a tool of the field that it was found in."""
    with changing(now=now):
        for unknown in UnknownTerm.objects.filter(id__in=ids):
            _create(unknown.text, "tool", [unknown.field], (), unknown.ordinary)


def dismiss_unknown_terms(*, ids: Collection[int]) -> None:
    UnknownTerm.objects.filter(id__in=ids).update(dismissed=True)


def _create(name: str, kind: str, fields: Sequence[str], aliases: Sequence[str], ambiguous: bool) -> Term:
    id = term_id(_key(name))
    _refuse_if_taken(_key(name), name, None)
    values = {
        "name": tidy(name),
        "kind": kind,
        "fields": list(fields),
        "edited": True,
        "state": "",
        "merged_into": None,
    }
    term, _ = Term.objects.update_or_create(id=id, defaults=values, create_defaults={**values, "sources": ["operator"]})
    _add_alias(term, name, ambiguous)
    for text in aliases:
        if _key(text) != _key(name):
            _add_alias(term, text, ambiguous=False)
    return term


def _add_alias(term: Term, text: str, ambiguous: bool) -> None:
    key = _key(text)
    _refuse_if_taken(key, text, term)
    pin = {"pinned": True, "pinned_ambiguous": ambiguous}
    written = {"text": tidy(text), "sources": ["operator"], "reason": "Written by the operator"}
    TermAlias.objects.update_or_create(term=term, key=key, defaults=pin, create_defaults=pin | written)
    UnknownTerm.objects.filter(key=key).delete()


def _key(text: str) -> str:
    if len(text) > MAX_LABEL:
        raise Invalid(f"A name or alias can have at most {MAX_LABEL} characters.")
    if not (key := alias_key(tidy(text))):
        raise Invalid("A name or alias needs a letter or a digit.")
    return key


def _family(term: Term) -> Q:
    return Q(term=term) | Q(term__merged_into=term)


def _refuse_if_taken(key: str, text: str, term: Term | None) -> None:
    others = TermAlias.objects.filter(MATCHABLE, _LIVE, key=key).select_related("term__merged_into")
    if term:
        others = others.exclude(_family(term.merged_into or term)).exclude(term=term)
    if other := others.first():
        owner = other.term.merged_into or other.term
        raise Invalid(f"“{text}” already means {owner.name}. Switch it off there first, or merge the two skills.")
