"""What a taxonomy's files are read into, and what it then proposes to the lexicon."""

from collections.abc import Iterable, Iterator
from io import SEEK_END
from itertools import chain
from typing import IO, Any, NamedTuple

from msgspec import Struct

from seam.messages.vocabulary import SkillKind
from seam.tables import BadRow, Columns, UnreadableFile, read_rows, to_text
from seam.tables.grids import NoHeader

MAX_LABEL = 200  # characters; a longer one is a description
MAX_CONCEPTS = 500_000


class Concept(Struct, array_like=True, gc=False):
    """All that a source says of one thing. Every part only grows, so the order of imports does not matter."""

    names: set[str] = set()
    labels: set[str] = set()
    classes: set[str] = set()
    broader: set[str] = set()  # refs
    related: set[str] = set()
    uses: int = 0


class Harvest:
    def __init__(self) -> None:
        self.concepts: dict[str, Concept] = {}
        self.occupations: dict[str, tuple[str, set[str]]] = {}

    def note(
        self,
        ref: str,
        *,
        name: str = "",
        labels: Iterable[str] = (),
        classes: Iterable[str] = (),
        broader: Iterable[str] = (),
        related: Iterable[str] = (),
        uses: int = 0,
    ) -> None:
        if (concept := self.concepts.get(ref := tidy(ref))) is None:
            if len(self.concepts) >= MAX_CONCEPTS:
                raise UnreadableFile(f"it has more than the limit of {MAX_CONCEPTS:,} concepts")
            concept = self.concepts[ref] = Concept()
        concept.names.update(_labels([name]))
        concept.labels.update(_labels(labels))
        concept.classes.update(classes)
        concept.broader.update(broader)
        concept.related.update(related)
        concept.uses = max(concept.uses, min(uses, 10**12))

    def absorb(self, earlier: dict[str, Concept]) -> None:
        for ref, old in earlier.items():
            if (new := self.concepts.setdefault(ref, old)) is not old:
                for part in ("names", "labels", "classes", "broader", "related"):
                    getattr(new, part).update(getattr(old, part))
                new.uses = max(new.uses, old.uses)

    def occupation(self, code: str, title: str, others: Iterable[str] = ()) -> None:
        known_title, titles = self.occupations.get(code := tidy(code)[:MAX_LABEL], ("", set()))
        titles.update(_labels(others))
        self.occupations[code] = tidy(title) or known_title, titles


class Spelling(NamedTuple):
    text: str
    reason: str  # why the source vouches for it, or why it does not
    # How common in everyday language (Zipf scale) it may be and still mean the skill. `None`: nothing vouches for it.
    allowance: float | None = None
    clear_margin: float = 1.5  # with less than this below the allowance, it needs a confirming term nearby


class Proposal(NamedTuple):
    ref: str
    kind: SkillKind
    fields: tuple[str, ...]
    spellings: list[Spelling]  # the name first
    known_as: tuple[str, ...] = ()  # other names, by which the seed may know it
    broader: tuple[str, ...] = ()
    related: tuple[str, ...] = ()


def tidy(text: str) -> str:
    return " ".join(text.replace("\0", "").split())


def _labels(texts: Iterable[str]) -> Iterator[str]:
    return (text for text in map(tidy, texts) if 0 < len(text) <= MAX_LABEL)


def table(file: IO[bytes], name: str, columns: Columns) -> tuple[set[str], Iterator[dict[str, str]]]:
    """The fields of the first row, which tell the layout, and all rows. Another kind of file has neither."""
    rows = read_rows(file, name, columns)
    try:
        first = next(rows, None)
    except UnreadableFile as error:
        if not isinstance(error, NoHeader) and file.seek(0, SEEK_END):
            raise
        first = None
    if first is None:
        return set(), iter(())
    return set(_cells(first)), map(_cells, chain([first], rows))


def _cells(row: Any) -> dict[str, str]:
    if isinstance(row, BadRow):
        raise UnreadableFile(str(row))
    return {field: to_text(value) for field, value in row.values.items()}
