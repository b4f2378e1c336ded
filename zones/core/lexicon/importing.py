"""Importing a taxonomy, at once or through a worker."""

import logging
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Count
from django.utils import timezone

from seam.messages.base import Invalid
from zones.core.db import advisory_lock
from zones.core.lexicon.models import MATCHABLE, SOURCE_NAMES, Occupation, Taxonomy, TaxonomyImport, TermAlias
from zones.core.lexicon.publishing import changing, stored_concepts
from zones.core.lexicon.taxonomies.concepts import Harvest
from zones.core.lexicon.taxonomies.files import NamedFile, Progress, downloaded, gather, in_memory
from zones.core.packing import pack, unpack

logger = logging.getLogger(__name__)

NAMED_FILES = 8


def import_taxonomy(*, source: str, files: Iterable[NamedFile] | None, now: datetime, progress: Progress) -> str:
    """Add to what the source has given before, or raise `Invalid` and change nothing. With no files, download them."""
    harvest = Harvest()
    used, passed = gather(source, downloaded(source, progress) if files is None else files, harvest, progress)
    progress("Merging with the lexicon and publishing it")
    with changing(now=now, resolve=True):
        _store_occupations(source, harvest)
        known = Taxonomy.objects.filter(source=source).first()
        if known:
            harvest.absorb(stored_concepts(known))
        Taxonomy(
            source=source,
            packed=pack(harvest.concepts),
            concepts=sum(bool(concept.names) for concept in harvest.concepts.values()),
            files=sorted({*used, *(known.files if known else ())}),
            imported_at=now,
        ).save()
    return _summary(source, used, passed)


def _store_occupations(source: str, harvest: Harvest) -> None:
    for code, title, others in Occupation.objects.filter(source=source).values_list(
        "code", "title", "alternate_titles"
    ):
        if code in harvest.occupations:
            harvest.occupation(code, harvest.occupations[code][0] or title, others)
    Occupation.objects.bulk_create(
        [
            Occupation(source=source, code=code, title=title, alternate_titles=sorted(others))
            for code, (title, others) in harvest.occupations.items()
        ],
        batch_size=1_000,
        update_conflicts=True,
        unique_fields=["source", "code"],
        update_fields=["title", "alternate_titles"],
    )


def _summary(source: str, used: list[str], passed: list[str]) -> str:
    counts = TermAlias.objects.filter(sources__contains=[source]).aggregate(
        skills=Count("term", distinct=True), aliases=Count("id"), active=Count("id", filter=MATCHABLE)
    )
    named = f" ({', '.join(passed[:NAMED_FILES])}{', …' * (len(passed) > NAMED_FILES)})" if passed else ""
    return (
        f"{SOURCE_NAMES[source]}: {counts['skills']:,} skills with {counts['aliases']:,} aliases "
        f"({counts['active']:,} active, the rest dormant) and "
        f"{Occupation.objects.filter(source=source).count():,} occupations. "
        f"Files read: {len(used)}; with nothing to import: {len(passed)}{named}."
    )


def request_import(*, source: str, files: list[tuple[str, bytes]], now: datetime) -> None:
    TaxonomyImport.objects.create(source=source, upload=pack(files) if files else None, requested_at=now)


def run_due_imports() -> None:
    """One worker at a time runs them, so an import that is found running has lost its worker."""
    jobs, states = TaxonomyImport.objects.order_by("id"), TaxonomyImport.State
    with advisory_lock("taxonomy import", wait=False) as held:
        if held:
            stopped = "The worker stopped during the import. Start it again."
            jobs.filter(state=states.RUNNING).update(state=states.FAILED, message=stopped, upload=None)
            while job := jobs.filter(state=states.DUE).first():
                _run(job)


def _run(job: TaxonomyImport) -> None:
    row, states = TaxonomyImport.objects.filter(id=job.id), TaxonomyImport.State

    def progress(message: str) -> None:
        row.update(state=states.RUNNING, message=message)

    progress("Starting")
    files = in_memory(unpack(job.upload, list[tuple[str, bytes]])) if job.upload else None
    state = states.FAILED
    try:
        message = import_taxonomy(source=job.source, files=files, now=timezone.now(), progress=progress)
        state = states.DONE
    except Invalid as refusal:
        message = f"{refusal} Nothing was imported."
    except Exception:
        logger.exception("A taxonomy import failed")
        message = "The import failed unexpectedly; the log has the cause."
    row.update(state=state, message=message, upload=None)
