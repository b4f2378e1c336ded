"""ESCO: skills, collections, relations and occupations, in the layouts of 1.1 and 1.2."""

import re
from collections.abc import Callable, Iterator
from typing import IO
from urllib.parse import quote

from seam.fetch import Client, Missing
from seam.tables import Columns
from zones.core.lexicon.taxonomies.concepts import Concept, Harvest, Proposal, Spelling, table

ALLOWANCE = 2.9
CLEAR_MARGIN = 0.2  # a field of knowledge means the same in everyday language, unlike a product's name

_COLUMNS = Columns(
    {
        "conceptUri": ("originalSkillUri",),
        "conceptType": (),
        "preferredLabel": (),
        "altLabels": (),
        "hiddenLabels": (),
        "skillType": (),
        "reuseLevel": (),
        "broaderUri": ("broaderConceptUri",),
        "relatedSkillUri": (),
    },
    required="conceptUri",
)
_QUALIFIER = re.compile(r" \([^()]*\)$")
_ISCED = "/isced-f/"
# ESCO files knowledge under the fields of education (ISCED-F). The longest prefix of the code counts.
_FIELDS = {
    "01": "education", "02": "media", "0212": "design", "03": "science", "0311": "finance", "032": "media",
    "04": "operations", "0411": "finance", "0412": "finance", "0414": "marketing", "0415": "office", "0416": "sales",
    "042": "legal", "05": "science", "054": "data", "06": "it", "0613": "software", "07": "engineering",
    "072": "manufacturing", "073": "trades", "08": "agriculture", "084": "health", "09": "health", "092": "care",
    "101": "hospitality", "102": "safety", "103": "safety", "104": "logistics",
}  # fmt: skip


def download(client: Client, progress: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    def get(version: str) -> tuple[str, bytes]:
        name = f"ESCO dataset - v{version} - classification - en - csv.zip"
        return name, client.get(f"https://ec.europa.eu/esco/download/{quote(name)}", any_host=True).content

    try:
        yield get("1.2.0")
    except Missing:
        yield get("1.1.1")


def read(file: IO[bytes], name: str, harvest: Harvest) -> bool:
    found = False
    for row in table(file, name, _COLUMNS)[1]:
        ref, kind, label = row.get("conceptUri", ""), row.get("conceptType"), row.get("preferredLabel", "")
        others = _split(row.get("altLabels", "")) + _split(row.get("hiddenLabels", ""))
        if kind == "Occupation" and label:
            harvest.occupation(ref, label, others)
        elif kind == "KnowledgeSkillCompetence" or "relatedSkillUri" in row:
            harvest.note(
                ref,
                name=label,
                labels=others,
                classes=[row[column] for column in ("skillType", "reuseLevel") if column in row],
                broader=_split(row.get("broaderUri", "")),
                related=_split(row.get("relatedSkillUri", "")),
            )
        else:
            continue
        found = True
    return found


def _split(cell: str) -> list[str]:
    return [item.strip() for item in cell.replace(" | ", "\n").splitlines() if item.strip()]


def proposals(concepts: dict[str, Concept]) -> Iterator[Proposal]:
    for ref, concept in concepts.items():
        if not concept.names:
            continue
        is_knowledge = "knowledge" in concept.classes
        if is_knowledge and "transversal" not in concept.classes:
            reason, allowance = "ESCO classifies it as knowledge of a domain", ALLOWANCE
        else:
            reason, allowance = "ESCO lists it as a task or a general ability, not as knowledge of a domain", None
        names = [_QUALIFIER.sub("", name) or name for name in sorted(concept.names)]
        fields = _fields(ref, concepts)
        is_tool = is_knowledge and names[0][0].isupper() and not {"it", "software"}.isdisjoint(fields)
        is_soft = not is_knowledge and "transversal" in concept.classes
        yield Proposal(
            ref=ref,
            kind="tool" if is_tool else "soft" if is_soft else "knowledge",
            fields=fields,
            spellings=[
                *(Spelling(name, reason, allowance, CLEAR_MARGIN) for name in names),
                *(
                    Spelling(label, "Only an ESCO alternative label, which need not be a synonym")
                    for label in sorted(concept.labels)
                ),
            ],
            broader=tuple(sorted(concept.broader)),
            related=tuple(sorted(concept.related)),
        )


def _fields(ref: str, concepts: dict[str, Concept]) -> tuple[str, ...]:
    """From the nearest ancestors that are fields of education."""
    level = {ref}
    for _ in range(4):
        level = {parent for child in level if child in concepts for parent in concepts[child].broader}
        if codes := [parent.partition(_ISCED)[2] for parent in level if _ISCED in parent]:
            fields = (_FIELDS.get(code) or _FIELDS.get(code[:3]) or _FIELDS.get(code[:2]) for code in codes)
            return tuple(sorted(set(filter(None, fields))))
    return ()
