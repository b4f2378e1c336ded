"""Figures as files. Each says what it is about, since it is read without its page."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.utils.text import slugify

from seam.messages.base import NotFound
from seam.messages.market import PayFigures, Postings, Sample
from web import charts
from web.downloads import download, spreadsheet
from web.labels import day_label
from zones.jobcache_app.market.cards import Card
from zones.jobcache_app.market.figures import KINDS
from zones.jobcache_app.market.method import rates


def source() -> str:
    return "JobCache demo, with fictional roles" if settings.DEMO else "JobCache"


def figure_file(card: Card, suffix: str, address: str) -> HttpResponse:
    """`address` is where a reader finds the figure again."""
    name = _filename(card.name, card.about, card.figure.sample)
    if suffix == "svg":
        return download(_svg(card), f"{name}.svg", "image/svg+xml; charset=utf-8")
    whole = msgspec.to_builtins(card.figure)
    rows = [*([whole.pop("overall")] if "overall" in whole else []), *whole.pop("rows", ())]
    # Columns, since a line of comment would stop the file from being a plain table.
    common = {field.replace(".", "_"): value for field, value in _flat(whole)}
    common |= {"selection": " ".join([f"{card.about}.", *_scope(card)]), "source": source(), "address": address}
    return _csv(name, [{**row, **common} for row in rows or [{}]])


def fields_file(name: str, about: str, answer: object, sample: Sample, address: str) -> HttpResponse:
    """Several figures in one spreadsheet, a field a line."""
    fields = [*_flat(msgspec.to_builtins(answer)), ("source", source()), ("address", address)]
    return _csv(_filename(name, about, sample), [{"field": field, "value": value} for field, value in fields])


def _filename(name: str, about: str, sample: Sample) -> str:
    return "-".join(filter(None, [name, slugify(about)[:60], str(sample.as_of)]))


def _flat(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list | tuple):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flat(part, f"{name}.{key}".lstrip("."))
    else:
        yield name, value


def _csv(name: str, lines: list[dict[str, Any]]) -> HttpResponse:
    return spreadsheet([lines[0].keys(), *(line.values() for line in lines)], f"{name}.csv")


def _svg(card: Card) -> str:
    figure = card.figure
    if not card.has_chart or not card.shown.chart:
        raise NotFound(figure.note or "This figure has nothing to chart.")
    shown, sample = card.shown, figure.sample
    sentences = [
        f"{shown.key}.",
        *([f"{shown.headline}.", shown.detail] if shown.headline else []),
        shown.caption,
        *shown.warnings,
        *([rates(figure)] if isinstance(figure, PayFigures) else []),
        *_scope(card),
        f"{source()}, {day_label(sample.as_of)}, corpus version {sample.corpus_version:,}.",
    ]
    return charts.standalone(card.shown.chart, f"{card.title}: {card.about}", " ".join(sentences))


def _scope(card: Card) -> Iterator[str]:
    given = dict(card.pairs)
    if "status" not in given and "status" not in KINDS[card.name].ignores:
        yield "Open roles only."
    if "dataset" in given and not isinstance(card.figure, Postings):
        yield "An imported sample."
