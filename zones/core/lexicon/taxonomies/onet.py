"""O*NET: software, tools, the content model, occupations and their titles, under their old and new names."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import IO

from seam.fetch import Client
from seam.messages.vocabulary import SkillKind
from seam.tables import Columns
from zones.core.lexicon.taxonomies.concepts import Concept, Harvest, Proposal, Spelling, table

SOFTWARE_ALLOWANCE = 3.0
EQUIPMENT_ALLOWANCE = 2.0
WIDELY_USED = 5  # occupations; such a product is what people mean by its acronym

_COLUMNS = Columns(
    {
        "code": ("O*NET-SOC Code", "Element ID"),
        "Example": ("Workplace Example", "T2 Example"),
        "Hot Technology": (),
        "Alternate Title": ("Job Title", "Reported Job Title"),
        "Short Title": (),
        "Title": (),
        "Element Name": (),
        "Description": (),
    },
    required="code",
)
_ELEMENT = re.compile(r"2\.[ABC]\.\d+\.[a-z]")
_ACRONYM = re.compile(r"[A-Z][A-Z0-9&]{1,7}")
# By major group of the Standard Occupational Classification.
_FIELDS = {
    "11": "operations", "13": "finance", "15": "it", "17": "engineering", "19": "science", "21": "care",
    "23": "legal", "25": "education", "27": "media", "29": "health", "31": "health", "33": "safety",
    "35": "hospitality", "37": "trades", "39": "care", "41": "sales", "43": "office", "45": "agriculture",
    "47": "trades", "49": "trades", "51": "manufacturing", "53": "logistics",
}  # fmt: skip


def download(client: Client, progress: Callable[[str], None]) -> Iterator[tuple[str, bytes]]:
    name = "db_30_2_text.zip"
    yield name, client.get(f"https://www.onetcenter.org/dl_files/database/{name}", any_host=True).content


def read(file: IO[bytes], name: str, harvest: Harvest) -> bool:
    fields, rows = table(file, name, _COLUMNS)
    if "Example" in fields:
        for row in rows:
            if example := row.get("Example"):
                kind = "software" if "Hot Technology" in row else "equipment"
                harvest.note(example, name=example, classes=[kind, row.get("code", "")])
    elif "Alternate Title" in fields or fields >= {"Title", "Description"}:
        for row in rows:
            if "code" in row:
                titles = [row.get("Alternate Title", ""), row.get("Short Title", "")]
                harvest.occupation(row["code"], row.get("Title", ""), titles)
    elif fields >= {"Element Name", "Description"}:
        for row in rows:
            if _ELEMENT.fullmatch(row.get("code", "")):
                harvest.note(row["code"], name=row.get("Element Name", ""), classes=["element"])
    else:
        return False
    return True


def proposals(concepts: dict[str, Concept]) -> Iterator[Proposal]:
    for ref, concept in concepts.items():
        if not concept.names:
            continue
        name = min(concept.names)
        if "element" in concept.classes:
            kind: SkillKind = "knowledge" if ref.startswith("2.C") else "soft"
            yield Proposal(ref, kind, (), [Spelling(name, "O*NET lists it as a general ability, in no domain")])
            continue
        is_software = "software" in concept.classes
        reason = f"O*NET classifies it as {'software' if is_software else 'equipment'} of an occupation"
        allowance = SOFTWARE_ALLOWANCE if is_software else EQUIPMENT_ALLOWANCE
        names, acronym = derive_names(name)
        spellings = [Spelling(text, reason, allowance) for text in names]
        if acronym:
            spellings.append(Spelling(acronym, "Only an acronym inside an O*NET name"))
        groups = Counter(_FIELDS[code[:2]] for code in sorted(concept.classes) if code[:2] in _FIELDS)
        fields = tuple(field for field, _ in groups.most_common(2))
        known_as = _without_vendor(names[0]) if is_software else ()
        if is_software and acronym and groups.total() >= WIDELY_USED:
            known_as += (acronym,)
        yield Proposal(ref, "tool", fields, spellings, known_as)


def derive_names(name: str) -> tuple[list[str], str | None]:
    """People write "Amazon Web Services AWS software" as Amazon Web Services, or AWS."""
    words = name.split()
    # "Accounting software" names a kind of software, and is nothing without its last word.
    if words[-1] == "software" and len(words) > 2 and not any(word.islower() for word in words[:-1]):
        words.pop()
    for at, word in enumerate(words):
        if at > 1 and _ACRONYM.fullmatch(word) and _abbreviates(word, words[:at]):
            return [" ".join(words[:at] + words[at + 1 :])], word
    return [" ".join(words)], None


def _abbreviates(acronym: str, words: list[str]) -> bool:
    letters = [letter for letter in acronym.lower() if letter.isalpha()]
    for start in range(len(words) - 1):
        spelled = " ".join(words[start:]).lower()
        rest = iter(spelled)
        if spelled[0] == letters[0] and all(letter in rest for letter in letters):
            return True
    return False


def _without_vendor(name: str) -> tuple[str, ...]:
    """O*NET puts the maker first: "Atlassian JIRA"."""
    words = name.split()
    is_product = len(words) > 1 and not any(word.islower() for word in words)
    return (" ".join(words[1:]),) if is_product else ()
