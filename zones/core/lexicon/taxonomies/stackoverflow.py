"""Stack Overflow's tags and approved synonyms: from the dump (XML), the Data Explorer (CSV) or the API (JSON)."""

import json
import math
import time
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from seam.fetch import Client, Missing
from seam.tables import Columns, UnreadableFile
from zones.core.lexicon.taxonomies.concepts import Concept, Harvest, Proposal, Spelling, table

ESTABLISHED = 500  # questions
SYNONYM_ALLOWANCE = 1.8
MAX_PAGES = 25  # all that the API gives without a key
MAX_BACKOFF = 60  # seconds

_API = "https://api.stackexchange.com/2.3"
_COLUMNS = Columns(
    {"TagName": ("SourceTagName",), "Count": (), "TargetTagName": (), "ApprovalDate": ()}, required="TagName"
)


def download(client: Client, progress: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    yield "tags.json", _pages(client, "tags", "popular", progress)
    try:
        yield "synonyms.json", _pages(client, "tags/synonyms", "applied", progress)
    except Missing:
        progress("The publisher has no synonyms; going on with the tags")


def _pages(client: Client, path: str, sort: str, progress: Callable[[str], None]) -> bytes:
    items = []
    for page in range(1, MAX_PAGES + 1):
        progress(f"Downloading {path}, page {page}")
        reply = client.get_json(f"{_API}/{path}?site=stackoverflow&sort={sort}&pagesize=100&page={page}")
        items += reply["items"]
        time.sleep(min(reply.get("backoff", 0), MAX_BACKOFF))
        if not reply.get("has_more"):
            break
    return json.dumps({"items": items}).encode()


def read(file: IO[bytes], name: str, harvest: Harvest) -> bool:
    found = synonyms = approved = False
    for row in _rows(file, name):
        tag = row.get("TagName") or row.get("SourceTagName")
        if tag and "TargetTagName" in row:
            found = synonyms = True
            if row.get("ApprovalDate"):
                approved = True
                harvest.note(row["TargetTagName"], name=row["TargetTagName"], labels=[tag])
        elif tag and "Count" in row:
            found = True
            harvest.note(tag, name=tag, uses=int(row["Count"]))
    if synonyms and not approved:
        raise UnreadableFile("no synonym has an ApprovalDate, and only approved ones count; export that column too")
    return found


def _rows(file: IO[bytes], name: str) -> Iterator[Mapping[str, Any]]:
    if name.lower().endswith(".xml"):
        for _, element in iterparse(file):
            yield element.attrib
            element.clear()
    elif name.lower().endswith(".json"):
        for item in json.load(file)["items"]:
            if "to_tag" in item:  # the API lists approved synonyms only
                yield {"TagName": item["from_tag"], "TargetTagName": item["to_tag"], "ApprovalDate": True}
            else:
                yield {"TagName": item["name"], "Count": item["count"]}
    else:
        yield from table(file, name, _COLUMNS)[1]


def proposals(concepts: dict[str, Concept]) -> Iterator[Proposal]:
    synonyms = {label for concept in concepts.values() for label in concept.labels}
    for tag, concept in concepts.items():
        if not concept.names or (tag in synonyms and not concept.labels and concept.uses < ESTABLISHED):
            continue
        if concept.uses >= ESTABLISHED:
            # The more it is asked about, the likelier it is that the word means the technology.
            allowance = 0.6 + math.log10(concept.uses) / 2
            own = Spelling(_written(tag), f"A Stack Overflow tag with {concept.uses:,} questions", allowance)
            other = Spelling("", "An approved synonym of an established Stack Overflow tag", SYNONYM_ALLOWANCE)
        else:
            own = other = Spelling(_written(tag), f"A Stack Overflow tag with under {ESTABLISHED} questions")
        spellings = [own, *(other._replace(text=_written(label)) for label in sorted(concept.labels))]
        yield Proposal(tag, "tool", ("software",), spellings)


def _written(tag: str) -> str:
    """Tags have no capitals. With them, a doubtful one counts only where an ad writes it as a name."""
    return " ".join(word[:1].upper() + word[1:] for word in tag.split("-"))
