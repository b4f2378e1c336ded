"""From the seed and the taxonomies to one set of skills, with a verdict on each spelling.

It is a pure function of all that has been imported, so the order of imports cannot change a result.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from seam.skills.lexicon import Lexicon
from seam.skills.matcher import Matcher, alias_key
from zones.core.lexicon.collisions import commonness
from zones.core.lexicon.taxonomies.concepts import Concept, Proposal, Spelling
from zones.core.lexicon.taxonomies.files import SOURCES

MAX_LINKS = 12


class TermRow(Struct, gc=False):
    id: str
    name: str
    kind: str
    fields: list[str]
    broader: list[str]
    related: list[str]
    sources: list[str]
    references: list[str]


class AliasRow(Struct, gc=False):
    term_id: str
    key: str
    text: str
    sources: list[str]
    trusted: bool
    ambiguous: bool
    reason: str


def term_id(key: str) -> str:
    """Spellings of one name share a key, so the id does not depend on which source brought the name."""
    return key.replace(" ", "-")


class Resolution:
    def __init__(self, seed: Lexicon, taxonomies: Mapping[str, dict[str, Concept]], own: Mapping[str, str]) -> None:
        """`own` gives the skill id for the key of each alias that the operator wrote or ruled on."""
        self.terms: dict[str, TermRow] = {}
        self.aliases: dict[tuple[str, str], AliasRow] = {}
        self._seed = Matcher(seed)
        self._own = own
        self._ids = {key.replace(" ", ""): id for key, id in own.items()}  # System Verilog is SystemVerilog
        self._owners: dict[str, str] = {}  # of each key that matches
        self._vouched: dict[tuple[str, str], Spelling] = {}
        self._add_seed(seed)
        for source, reader in SOURCES.items():
            self._add_source(source, reader.proposals(dict(sorted(taxonomies.get(source, {}).items()))))
        # A skill's own name comes before another skill's synonym.
        for id, key in sorted(self._vouched, key=lambda pair: (pair[0] != term_id(pair[1]), pair)):
            self._judge(self.aliases[id, key], self._vouched[id, key])

    def _add_seed(self, seed: Lexicon) -> None:
        for skill in seed.skills:
            links = list(skill.fields), list(skill.broader), list(skill.related)
            self.terms[skill.id] = TermRow(skill.id, skill.name, skill.kind, *links, ["seed"], [])
        for alias in sorted(seed.aliases, key=lambda alias: alias.text != self.terms[alias.skill].name):
            key = alias_key(alias.text)
            self._owners.setdefault(key, alias.skill)
            row = AliasRow(alias.skill, key, alias.text, ["seed"], True, alias.ambiguous, "In the curated seed")
            self.aliases.setdefault((alias.skill, key), row)

    def _add_source(self, source: str, proposals: Iterable[Proposal]) -> None:
        placed = [(proposal, term) for proposal in proposals if (term := self._place(source, proposal))]
        ids = {proposal.ref: term.id for proposal, term in placed}
        for proposal, term in placed:
            if "seed" not in term.sources:
                term.fields = _joined(term.fields, proposal.fields)
                term.broader = _joined(term.broader, (ids[ref] for ref in proposal.broader if ref in ids))
                term.related = _joined(term.related, (ids[ref] for ref in proposal.related if ref in ids))

    def _place(self, source: str, proposal: Proposal) -> TermRow | None:
        name = proposal.spellings[0].text
        if not (key := alias_key(name)):
            return None
        id = self._own.get(key) or self._seed_id(name, proposal)
        id = id or self._ids.setdefault(key.replace(" ", ""), term_id(key))
        if (term := self.terms.get(id)) is None:
            shown = name[0].upper() + name[1:] if name.split()[0].islower() else name
            term = self.terms[id] = TermRow(id, shown, proposal.kind, [], [], [], [], [])
        if source not in term.sources:
            term.sources.append(source)
        term.references.append(f"{source} {proposal.ref}")
        # The source may mean another thing by an ambiguous name: its "lambda" need not be the seed's.
        may_differ = "seed" in term.sources and not self._seed.find(name) and self._seed.lookup(name)
        for spelling in proposal.spellings:
            if may_differ and spelling.allowance:
                spelling = Spelling(spelling.text, f"{spelling.reason}, but of a name that has several meanings")
            self._add_spelling(source, id, key if spelling.text is name else alias_key(spelling.text), spelling)
        return term

    def _seed_id(self, name: str, proposal: Proposal) -> str | None:
        if skill := self._seed.lookup(name):
            return skill.id
        for other in proposal.known_as:
            found = self._seed.find(other)  # which leaves out an ambiguous name: anyone may sell an "Express"
            if found and found[0].end - found[0].start == len(other) and found[0].skill.kind == "tool":
                return found[0].skill.id
        return None

    def _add_spelling(self, source: str, id: str, key: str, spelling: Spelling) -> None:
        if not key:
            return
        if (alias := self.aliases.get((id, key))) is None:
            alias = self.aliases[id, key] = AliasRow(id, key, spelling.text, [], False, False, spelling.reason)
        if source not in alias.sources:
            alias.sources.append(source)
        best = self._vouched.get((id, key))
        if not alias.trusted and (spelling.allowance or 0) > ((best and best.allowance) or 0):
            self._vouched[id, key] = spelling

    def _judge(self, alias: AliasRow, spelling: Spelling) -> None:
        margin = (spelling.allowance or 0) - max(commonness(alias.text), commonness(alias.key))
        if margin < 0:
            alias.reason = f"{spelling.reason}, but it is too common in everyday language (margin {margin:.1f})"
        elif holder := self._holder(alias):
            alias.reason = f"{spelling.reason}, but these words already give {self.terms[holder].name}"
        else:
            alias.trusted, alias.ambiguous, alias.reason = True, margin < spelling.clear_margin, spelling.reason
            self._owners[alias.key] = alias.term_id

    def _holder(self, alias: AliasRow) -> str | None:
        """The longest match wins, so a phrase around a seed skill would take that skill away from ads."""
        if holder := self._owners.get(alias.key):
            return holder
        skill = self._seed.lookup(alias.text) or next((found.skill for found in self._seed.find(alias.text)), None)
        return skill.id if skill else None


def _joined(known: list[str], more: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*known, *more]))[:MAX_LINKS]
