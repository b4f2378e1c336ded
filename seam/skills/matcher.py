"""The one matcher, for ads, résumés and typed terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from ahocorasick_rs import AhoCorasick, Implementation
from msgspec import Struct

from seam.messages.base import content_id
from seam.skills.context import Doubt, Found, confirmed, widened
from seam.skills.lexicon import Alias, Lexicon, Skill
from seam.skills.spelling import alias_key, fold, skill_id, variants

__all__ = ["Found", "Matcher", "alias_key", "build_lexicon", "skill_id"]

_MANY = 8  # narrower skills, which make an umbrella

_BREAK = re.compile(r"[^\w \xa0\-‐‑–]")
_TRAIL = re.compile(r"[+#*)]+\Z")
_DOT = re.compile(r"\.\Z|(?<=\s)\. \Z")  # text taken from a PDF or a tokenizer can have ". NET"
_VOWEL = re.compile(r"[AEIOUY]")
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.(?:com|org|gov|edu|co|io|ai|de|fr|nl|uk|eu)\b")
_SHOUTING = re.compile(r"\b(?:WE|YOU|YOUR|OUR|THE|TO|FOR|WHAT|WHO|WHY|ARE|IS|WILL|NOT|THIS|BE|WITH|OF|AT|ON|A)\b")


def build_lexicon(skills: Iterable[Skill], aliases: Iterable[Alias]) -> Lexicon:
    """Equal content has an equal version, in whatever order it comes."""
    ordered_skills = tuple(sorted(skills, key=lambda skill: skill.id))
    ordered_aliases = tuple(sorted(set(aliases), key=lambda alias: (alias.skill, alias.text, alias.ambiguous)))
    return Lexicon(content_id("lex", ordered_skills, ordered_aliases), ordered_skills, ordered_aliases)


class _Entry(Struct, gc=False):
    """An alias with what folding drops from it."""

    alias: Alias
    skill: Skill
    lead: str  # the dot of .NET
    trail: str  # the signs of C++
    core: str  # the rest
    is_acronym: bool
    doubt: int


def _entry(alias: Alias, skill: Skill) -> _Entry:
    lead = "." if alias.text.startswith(".") else ""
    trail = signs[0] if (signs := _TRAIL.search(alias.text)) else ""
    core = alias.text[len(lead) : len(alias.text) - len(trail)]
    letters = core.replace("&", "").replace("/", "") if len(core) < 4 else core
    mostly_capitals = letters.isupper() or (len(letters) > 2 and letters[:-1].isupper())
    is_acronym = not lead and not trail and letters.isalpha() and len(letters) <= 6 and mostly_capitals
    return _Entry(alias, skill, lead, trail, core, is_acronym, Doubt.WORD if alias.ambiguous else Doubt.NONE)


class Matcher:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.version = lexicon.version
        self.skills = {skill.id: skill for skill in lexicon.skills}
        self._aliases = [alias for alias in lexicon.aliases if alias.skill in self.skills]

    def find(self, text: str, folded: str | None = None) -> list[Found]:
        """Every naming of a skill, in order and without overlap. `folded` is `fold(text)`, if the caller has it."""
        automaton, entries = self._index
        haystack = f" {folded or fold(text)} "
        matches = []
        for pattern, start, end in automaton.find_matches_as_indexes(haystack, overlapping=True):
            for entry in entries[pattern]:
                if match := _match(text, start, end - 2, entry):
                    matches.append(match)
                    break
        return widened(text, confirmed(text, _longest(matches)))

    def lookup(self, term: str) -> Skill | None:
        """The skill that a typed term or an id names. Typed alone, an ambiguous alias counts."""
        if skill := self.skills.get(term) or self._by_key.get(alias_key(term)):
            return skill
        # A term can still be a plural or a joined form. Folding would drop its signs, and take R# for R.
        if re.search(r"[^\w &/.-]", term):
            return None
        entries = self._forms.get(fold(term).strip(), ())
        return next((entry.skill for entry in entries if not entry.lead and not entry.trail), None)

    def spellings(self, skill_id: str) -> tuple[Alias, ...]:
        return tuple(self._by_skill.get(skill_id, ()))

    @cached_property
    def umbrellas(self) -> frozenset[str]:
        """The ids of the skills that many others fall under, such as cloud computing."""
        narrower = Counter(id for skill in self.skills.values() for id in skill.broader)
        return frozenset(id for id, count in narrower.items() if count >= _MANY)

    @cached_property
    def _by_key(self) -> dict[str, Skill]:
        return {alias_key(alias.text): self.skills[alias.skill] for alias in self._aliases}

    @cached_property
    def _by_skill(self) -> dict[str, list[Alias]]:
        grouped = defaultdict(list)
        for alias in self._aliases:
            grouped[alias.skill].append(alias)
        return grouped

    @cached_property
    def _forms(self) -> dict[str, list[_Entry]]:
        """The entries for each folded form, in the order to try them: C++ before C, and an alias before a variant."""
        entries = [_entry(alias, self.skills[alias.skill]) for alias in self._aliases]
        entries.sort(key=lambda entry: -len(entry.lead + entry.trail))
        forms: dict[str, list[_Entry]] = {}
        for entry in entries:
            forms.setdefault(fold(entry.core).strip(), []).append(entry)
        forms.pop("", None)
        for entry in entries:
            if fold(entry.core).strip():
                is_name = entry.alias.ambiguous and entry.skill.kind == "tool" and not entry.is_acronym
                for form in variants(entry.core, inflect=not is_name and entry.skill.kind != "language"):
                    forms.setdefault(form, []).append(entry)
        return forms

    @cached_property
    def _index(self) -> tuple[AhoCorasick, list[list[_Entry]]]:
        # The spaces around a pattern are its word boundaries, so the automaton reports whole words only.
        patterns = [f" {form} " for form in self._forms]
        automaton = AhoCorasick(patterns, store_patterns=False, implementation=Implementation.ContiguousNFA)
        return automaton, list(self._forms.values())


def _match(text: str, start: int, end: int, entry: _Entry) -> Found | None:
    """Check what folding hid: signs, breaks between the words, capitals, and web addresses."""
    written = text[start:end]
    doubt = entry.doubt
    if written != entry.core:
        if entry.is_acronym:
            if written != entry.core + "s":
                if (written.isalpha() and len(written) > len(entry.core)) or (len(written) < 3 and written.islower()):
                    return None
                if doubt or len(written) < 3 or _VOWEL.search(entry.core):
                    doubt = Doubt.CASE
        elif doubt and entry.skill.kind in ("tool", "language") and written.islower() and not entry.core.islower():
            doubt = Doubt.CASE
        if not written.replace(" ", "").isalpha() and _is_broken(written, entry.core):
            return None
    elif entry.is_acronym and not doubt and _is_shouted(text, start, end):
        doubt = Doubt.CASE
    if entry.trail:
        if not text.startswith(entry.trail, end):
            return None
        end += len(entry.trail)
    if entry.lead:
        if not (dot := _DOT.search(text, max(start - 4, 0), start)):
            return None
        if written.islower() and text[max(dot.start() - 2, 0) : dot.start()].isalpha():
            return None
        start = dot.start()
    if (text[start - 1 : start] in "/.@=" or text[end : end + 1] in ".@:") and _is_in_address(text, start, end):
        return None
    return Found(entry.skill, start, end, entry.alias, doubt)


def _is_broken(written: str, core: str) -> bool:
    return any(sign not in core + "&/" for sign in _BREAK.findall(written))


def _is_shouted(text: str, start: int, end: int) -> bool:
    """In WHAT YOU CAN EXPECT, capitals do not make an acronym."""
    before, after = text[start - 3 if start > 3 else 0 : start], text[end : end + 3]
    if not (before.isupper() or after.isupper()):
        return False
    around = text[max(start - 16, 0) : start].rpartition("\n")[2] + " " + text[end : end + 16].partition("\n")[0]
    return around.isupper() and bool(_VOWEL.search(text, start, end) and _SHOUTING.search(around))


def _is_in_address(text: str, start: int, end: int) -> bool:
    if text[start - 1 : start] == " " and text[end + 1 : end + 2] in " \n":
        return False
    head = text[max(start - 80, 0) : start].rpartition(" ")[2].rpartition("\n")[2]
    tail = text[end : end + 40].partition(" ")[0].partition("\n")[0]
    return bool(_ADDRESS.search(f"{head}x{tail}"))


def _longest(matches: list[Found]) -> list[Found]:
    """The leftmost longest matches. A doubtful one gives way to a sure one that it overlaps."""
    matches.reverse()  # the automaton gives them by their ends, so this puts the longer first
    matches.sort(key=attrgetter("start"))
    kept: list[Found] = []
    for match in matches:
        if not kept or match.start >= kept[-1].end:
            kept.append(match)
        elif kept[-1].doubt and not match.doubt:
            kept[-1] = match
    return kept
