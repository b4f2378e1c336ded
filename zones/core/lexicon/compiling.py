"""The lexicon as it should be: this release's seed, then the trusted imports, then the operator's decisions."""

from collections.abc import Iterator, Mapping
from typing import cast

from django.db.models import Q
from msgspec.structs import replace

from seam.messages.vocabulary import SkillKind
from seam.skills.lexicon import Alias, Lexicon, Skill
from seam.skills.matcher import alias_key, build_lexicon
from zones.core.lexicon.models import Term, TermAlias
from zones.core.lexicon.release import release_seed

_IMPORTED = Q(pinned=None, trusted=True) & ~Q(sources__contains=["seed"])


def compile_lexicon(*, using: str) -> Lexicon:
    """The seed comes from the code, not from its rows, so an upgrade counts before the tables have followed."""
    terms, rows = Term.objects.using(using), TermAlias.objects.using(using)
    decided = dict(terms.exclude(state="").values_list("id", "merged_into"))
    skills = {skill.id: skill for skill in release_seed().skills}
    listed = terms.filter(
        Q(edited=True)
        | Q(id__in=rows.filter(_IMPORTED | Q(pinned=True)).values("term"))
        | Q(id__in=[target for target in decided.values() if target])
    )
    for id, name, kind, fields, broader, related, edited in listed.values_list(
        "id", "name", "kind", "fields", "broader", "related", "edited"
    ):
        if id not in skills:
            skills[id] = Skill(id, name, cast(SkillKind, kind), tuple(fields), tuple(broader), tuple(related))
        elif edited:
            skills[id] = replace(skills[id], name=name, kind=kind, fields=tuple(fields))

    aliases = []
    for alias in _aliases(using, decided):
        owner = decided.get(alias.skill, alias.skill)
        if owner in skills and owner not in decided:
            aliases.append(alias if owner == alias.skill else replace(alias, skill=owner))
    used = {alias.skill for alias in aliases}

    def links(own: str, ids: tuple[str, ...]) -> tuple[str, ...]:
        owners = dict.fromkeys(decided.get(id, id) for id in ids)
        return tuple(id for id in owners if id in used and id != own)

    linked = (
        replace(skills[id], broader=links(id, skills[id].broader), related=links(id, skills[id].related)) for id in used
    )
    return build_lexicon(linked, aliases)


def _aliases(using: str, decided: Mapping[str, str | None]) -> Iterator[Alias]:
    """A spelling has one meaning: a pin comes before the seed, and the seed before an import."""
    rows = TermAlias.objects.using(using)
    pins = {(pin.term_id, pin.key): pin for pin in rows.filter(pinned__isnull=False)}
    pinned_on = {key for (id, key), pin in pins.items() if pin.pinned and decided.get(id, id)}
    yield from (Alias(pin.text, pin.term_id, pin.pinned_ambiguous) for pin in pins.values() if pin.pinned)
    seeded = set()
    for alias in release_seed().aliases:
        key = alias_key(alias.text)
        seeded.add(key)
        if pin := pins.get((alias.skill, key)):
            if pin.pinned:
                yield replace(alias, ambiguous=pin.pinned_ambiguous)
        elif key not in pinned_on:
            yield alias
    for text, id, ambiguous, key in rows.filter(_IMPORTED).values_list("text", "term", "ambiguous", "key"):
        if key not in pinned_on and key not in seeded:
            yield Alias(text, id, ambiguous)
