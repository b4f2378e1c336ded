"""The curated seed: `data/FIELD.txt`, one skill a line."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast, get_args

from seam.messages.vocabulary import SkillKind
from seam.skills.lexicon import Alias, Lexicon, Skill
from seam.skills.matcher import alias_key, build_lexicon, skill_id

DATA = Path(__file__).parent / "data"


class SeedLine(NamedTuple):
    field: str
    name: str
    kind: SkillKind
    spellings: list[str]  # the name first; a trailing "?" marks an ambiguous one
    broader: list[str]
    related: list[str]


def seed_lines(folder: Path = DATA) -> Iterator[SeedLine]:
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if not line.strip() or line.startswith("#"):
                continue
            name, kind, *lists = [column.strip() for column in f"{line}|||".split("|")]
            if not skill_id(name) or kind not in get_args(SkillKind) or any(lists[3:]):
                raise ValueError(f"{path.name}, line {number}: expected `Name | kind | aliases | broader | related`")
            aliases, broader, related = (
                [item.strip() for item in cell.split(";") if item.strip()] for cell in lists[:3]
            )
            yield SeedLine(path.stem, name.removesuffix("?"), cast(SkillKind, kind), [name, *aliases], broader, related)


@cache
def seed_lexicon(folder: Path = DATA) -> Lexicon:
    by_id: dict[str, list[SeedLine]] = {}
    for line in seed_lines(folder):
        by_id.setdefault(skill_id(line.name), []).append(line)
    skills = [_skill(id, lines, by_id) for id, lines in by_id.items()]
    return build_lexicon(skills, [alias for id, lines in by_id.items() for alias in _aliases(id, lines)])


def _skill(id: str, lines: list[SeedLine], known: dict[str, list[SeedLine]]) -> Skill:
    def ids(names: Iterator[str]) -> tuple[str, ...]:
        return tuple(other for other in dict.fromkeys(map(skill_id, names)) if other in known and other != id)

    return Skill(
        id=id,
        name=lines[0].name,
        kind=lines[0].kind,
        fields=tuple(dict.fromkeys(line.field for line in lines)),
        broader=ids(name for line in lines for name in line.broader),
        related=ids(name for line in lines for name in line.related),
    )


def _aliases(id: str, lines: list[SeedLine]) -> list[Alias]:
    """A spelling that is ambiguous in one file is ambiguous in all."""
    spellings = [spelling for line in lines for spelling in line.spellings]
    ambiguous = {alias_key(spelling[:-1]) for spelling in spellings if spelling.endswith("?")}
    texts = {text.casefold(): text for text in (spelling.removesuffix("?") for spelling in reversed(spellings))}
    return [Alias(text, id, bool(ambiguous) and alias_key(text) in ambiguous) for text in texts.values()]
