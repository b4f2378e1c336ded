"""Every change to the lexicon ends here: one transaction changes the tables, publishes, and marks ads as due."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import connections, transaction
from django.db.models import Model, Q, TextField, Value
from django.db.models.functions import Replace
from msgspec import Struct
from msgspec.structs import astuple

from seam.skills.lexicon import Lexicon
from zones.core.db import CORE
from zones.core.lexicon.compiling import compile_lexicon
from zones.core.lexicon.models import DuePhrase, PublishedLexicon, Taxonomy, Term, TermAlias
from zones.core.lexicon.queries import look_again
from zones.core.lexicon.release import release_seed, release_stamp
from zones.core.lexicon.resolving import AliasRow, Resolution, TermRow
from zones.core.lexicon.taxonomies.concepts import Concept
from zones.core.packing import pack, unpack

MOST_PHRASES = 500  # past this, reading every ad is cheaper than looking each phrase up
EVERY_AD = ""  # the phrase that stands for a whole backfill

_TYPES = {str: "text", bool: "bool", list[str]: "text[]"}


@contextmanager
def changing(*, now: datetime, resolve: bool = False) -> Iterator[None]:
    """With `resolve`, terms and aliases are derived again after the change."""
    with transaction.atomic(using=CORE):
        with connections[CORE].cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('lexicon'))")
        published = PublishedLexicon.objects.first()
        if published is None and not resolve:
            _resolve()
        yield
        if resolve:
            _resolve()
        before = unpack(published.packed, Lexicon) if published else release_seed()
        after = compile_lexicon(using=CORE)
        row = published or PublishedLexicon()
        row.version, row.packed, row.compiled_with, row.published_at = after.version, pack(after), release_stamp(), now
        if resolve or published is None:
            row.resolved_with = release_stamp()
        row.save()
        phrases = changed_phrases(before, after)
        due = phrases if len(phrases) <= MOST_PHRASES else {EVERY_AD}
        DuePhrase.objects.bulk_create(DuePhrase(text=text, due_at=now) for text in due)
        transaction.on_commit(look_again, using=CORE)


def fill_tables(*, now: datetime) -> None:
    """The seed gets its rows at the first start, or sooner if somebody wants to see them."""
    if not PublishedLexicon.objects.exists():
        with changing(now=now):
            pass


def follow_release(*, now: datetime) -> None:
    """After an upgrade, bring the tables in line with its seed and rules."""
    fill_tables(now=now)  # else the next upgrade would have no seed to compare its own with
    if PublishedLexicon.objects.exclude(resolved_with=release_stamp()).exists():
        with changing(now=now, resolve=True):
            pass


def changed_phrases(before: Lexicon, after: Lexicon) -> set[str]:
    """Only an ad with one of these spellings can read differently."""
    old, new = ({(s.id, s.name, s.kind, s.fields) for s in lexicon.skills} for lexicon in (before, after))
    changed = {id for id, *_ in old ^ new}
    aliases = set(before.aliases) ^ set(after.aliases)
    return {alias.text for alias in aliases} | {alias.text for alias in after.aliases if alias.skill in changed}


def stored_concepts(taxonomy: Taxonomy) -> dict[str, Concept]:
    return unpack(taxonomy.packed, dict[str, Concept])


def _resolve() -> None:
    taxonomies = {taxonomy.source: stored_concepts(taxonomy) for taxonomy in Taxonomy.objects.all()}
    # A skill that the operator has ruled on keeps its id, whatever spelling a later source brings.
    pinned = TermAlias.objects.filter(pinned__isnull=False).values("term")
    decided = Term.objects.filter(~Q(state="") | Q(edited=True) | Q(id__in=pinned)).exclude(sources__contains=["seed"])
    own = TermAlias.objects.filter(
        Q(pinned=True, sources__contains=["operator"])
        | Q(term__in=decided, term=Replace("key", Value(" "), Value("-"), output_field=TextField()))
    )
    resolution = Resolution(release_seed(), taxonomies, dict(own.values_list("key", "term")))
    terms, aliases = Term._meta.db_table, TermAlias._meta.db_table
    keep_edits = {
        column: f'CASE WHEN stored.edited THEN stored."{column}" ELSE excluded."{column}" END'
        for column in ("name", "kind", "fields")
    }
    _upsert(Term, TermRow, resolution.terms.values(), ("id",), keep_edits)
    _upsert(TermAlias, AliasRow, resolution.aliases.values(), ("term_id", "key"), {})
    with connections[CORE].cursor() as cursor:
        # What a release dropped from its seed goes, unless the operator has decided something about it.
        gone = f'NOT EXISTS (SELECT FROM new_{aliases} n WHERE n.term_id = a.term_id AND n."key" = a."key")'
        cursor.execute(f"DELETE FROM {aliases} a WHERE pinned IS NULL AND {gone}")
        cursor.execute(f"UPDATE {aliases} a SET trusted = false WHERE trusted AND pinned IS NOT NULL AND {gone}")
        cursor.execute(
            f"DELETE FROM {terms} t WHERE state = '' AND NOT edited"
            f" AND NOT EXISTS (SELECT FROM {aliases} WHERE term_id = t.id)"
            f" AND NOT EXISTS (SELECT FROM {terms} WHERE merged_into_id = t.id)"
        )
        cursor.execute(f"DROP TABLE new_{terms}, new_{aliases}")


def _upsert(
    model: type[Model], shape: type[Struct], rows: Iterable[Struct], key: tuple[str, ...], special: dict[str, str]
) -> None:
    """Write the rows that differ, through a temporary table that the caller drops."""
    table, names = model._meta.db_table, shape.__struct_fields__
    columns = ", ".join(f'"{name}"' for name in names)
    values = {name: special.get(name, f'excluded."{name}"') for name in names if name not in key}
    if "sources" in values:  # the operator is a source that no resolution knows of
        values["sources"] += " || CASE WHEN 'operator' = ANY(stored.sources) THEN '{operator}' ELSE '{}' END::text[]"
    targets, wanted = ", ".join(f'"{name}"' for name in values), ", ".join(values.values())
    stored = ", ".join(f'stored."{name}"' for name in values)
    with connections[CORE].cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE new_{table} AS SELECT {columns} FROM {table} LIMIT 0")
        with cursor.copy(f"COPY new_{table} FROM STDIN (FORMAT binary)") as copy:
            copy.set_types([_TYPES[shape.__annotations__[name]] for name in names])
            for row in rows:
                copy.write_row(astuple(row))
        cursor.execute(f"ANALYZE new_{table}")
        cursor.execute(
            f"INSERT INTO {table} AS stored ({columns}) SELECT * FROM new_{table} ON CONFLICT ({', '.join(key)}) "
            f"DO UPDATE SET ({targets}) = ({wanted}) WHERE ({stored}) IS DISTINCT FROM ({wanted})"
        )
        cursor.execute(f"ANALYZE {table}")
