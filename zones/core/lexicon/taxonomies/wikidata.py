"""Wikidata: the query service's JSON or CSV, or a bare list of names."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO
from urllib.parse import unquote, urlencode

from seam.fetch import Client
from zones.core.lexicon.taxonomies.concepts import Concept, Harvest, Proposal, Spelling

_QUERY = """
SELECT ?item ?itemLabel ?alias ?tag WHERE {
  ?item wdt:P31/wdt:P279* wd:Q9143; rdfs:label ?itemLabel. FILTER(LANG(?itemLabel) IN ("en", "mul"))
  OPTIONAL { ?item skos:altLabel ?alias. FILTER(LANG(?alias) = "en") }
  OPTIONAL { ?item wdt:P1482 ?tag. FILTER(CONTAINS(STR(?tag), "//stackoverflow.com/")) }
}
"""
_UNLABELLED = re.compile(r"Q\d{2,}")


def download(client: Client, progress: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    address = f"https://query.wikidata.org/sparql?{urlencode({'format': 'json', 'query': _QUERY})}"
    yield "sparql.json", client.get(address, headers={"Accept": "application/sparql-results+json"}).content


def read(file: IO[bytes], name: str, harvest: Harvest) -> bool:
    found = False
    for row in _rows(file, name.lower()):
        label = next((value for column, value in row.items() if _is_label(column)), "")
        if label and not _UNLABELLED.fullmatch(label):
            found = True
            tags = [unquote(row["tag"].rpartition("/")[2])] if row.get("tag") else []
            harvest.note(row.get("item") or label, name=label, labels=[row.get("alias", "")], classes=tags)
    return found


def _is_label(column: str) -> bool:
    return column.lower().endswith("label") and not column.lower().endswith("altlabel")


def _rows(file: IO[bytes], name: str) -> Iterable[dict[str, str]]:
    if name.endswith(".json"):
        document = json.load(file)
        return (
            {column: cell["value"] if isinstance(cell, dict) else cell for column, cell in row.items()}
            for row in (document["results"]["bindings"] if isinstance(document, dict) else document)
        )
    if not name.endswith(".csv"):
        return ()
    rows = csv.reader(io.TextIOWrapper(file, encoding="utf-8-sig", newline=""))
    first = next(rows, [])
    if len(first) == 1 and not _is_label(first[0]):
        return ({"label": row[0]} for row in chain([first], rows) if row)
    return (dict(zip(first, row, strict=False)) for row in rows) if "item" in first or len(first) == 1 else ()


def proposals(concepts: dict[str, Concept]) -> Iterator[Proposal]:
    for ref, concept in concepts.items():
        if concept.names:
            texts = [*sorted(concept.names), *sorted(concept.labels)]
            spellings = [
                Spelling(text, "Only Wikidata has it, and no trusted dictionary confirms it") for text in texts
            ]
            yield Proposal(ref, "tool", ("software",), spellings, tuple(sorted(concept.classes)))
