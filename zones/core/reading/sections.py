"""Which part of an ad each sentence belongs to. A heading proposes, and the sentence's own wording can overrule it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

from seam.messages.document import Block, Document
from seam.skills.spelling import fold
from zones.core.reading.section_words import (
    DUTY_NOUNS,
    DUTY_VERBS,
    FILING_LABELS,
    HEADINGS,
    Cue,
    Section,
    headings,
    wording,
)

OPEN, COMPANY, DUTIES, REQUIRED, PREFERRED, BENEFITS, LEGAL = Section
ASIDES = (COMPANY, BENEFITS, LEGAL)  # the parts that are not about the job
_OF_THE_JOB = (DUTIES, REQUIRED, PREFERRED)
_ASKING = Cue.ASKS | Cue.MUST | Cue.PLUS | Cue.IDEALLY
_MARKS = Cue.IDEALLY | Cue.PLUS | Cue.NOT_NEEDED | Cue.MUST

_LONGEST_HEADING = 70
_LONGEST_SENTENCE = 300
_LONGEST_PIECE = 1000
_RUN_IN_HEADING = re.compile(
    r"(?:Responsibilities|Requirements|(?:Preferred )?Qualifications|Your [Tt]asks|Your [Pp]rofile|Nice.to.[Hh]ave"
    r"|Bonus [Pp]oints|What [Ww]e [Oo]ffer|(?:Job b|B)enefits|Perks|About [Uu]s"
    r"|(?:Company|Job) [Dd]escription)(?=:| [A-Z•-])"
)
_SENTENCE_END = re.compile(r"[.!?](?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[A-Z]\.[A-Z]\.)(?<!\bInc\.) (?=[^a-z])(?!NET\b)")
_LEGAL_FORM = re.compile(
    r"(?: (?:inc|llc|ltd|limited|corp|corporation|co|gmbh|ag|plc|bv|sa|group|com|io|ai|hq|hiring|jobs|careers))+\Z"
)
_ABOUT = re.compile(r"(?:about|why|uber|a propos de|sobre|acerca de|over|welcome to|meet|working at) (?!th|you|our t)")
_DESCRIBES = re.compile(r" +(?:\w+ +){0,3}?(?:is|are|was|has|ist|est|es|s|\w+(?:ides|lps|lds|wers|bles|kes|ers|ves)) ")


_Piece = tuple[int, int, Section | None]  # start, end, and the section that a run-in heading opens


class Sentence(Struct, gc=False):
    start: int
    end: int
    section: Section
    cues: int  # the bits of `Cue` in its wording
    phrases: list[tuple[int, int, int]]  # start, end and cue, as offsets into the document
    asks: bool = False  # by its wording or its section, it says what the person must bring


class Outline:
    """An ad's blocks with their sections. Sentences are read only in the blocks that a caller asks about."""

    def __init__(self, document: Document, company: str | None) -> None:
        self.text = document.text
        self.folded = fold(document.text)
        self.blocks = document.blocks
        self.employer = _LEGAL_FORM.sub("", " ".join(fold(company or "").split()))
        self.employer_joined = self.employer.replace(" ", "")
        self._read: dict[int, list[Sentence]] = {}
        self.is_heading = [False] * len(self.blocks)
        self.sections = list(self._by_heading())

    def sentences(self, at: int) -> list[Sentence]:
        if at not in self._read:
            self._read[at] = self._by_wording(self.blocks[at], self.sections[at])
        return self._read[at]

    def _by_heading(self) -> Iterator[Section]:
        section, filed_at = OPEN, None
        for at, block in enumerate(self.blocks):
            is_short = block.kind == "paragraph" and block.end - block.start <= _LONGEST_HEADING
            if block.kind == "heading" or (is_short and _looks_like_a_heading(self.text[block.start : block.end])):
                line = self.folded[block.start : block.end]
                named = _named_section(line[:200], self.employer)
                self.is_heading[at] = block.kind == "heading" or named is not None
                if self.is_heading[at]:
                    section = named or self._under_unknown_heading(section, at)
                if line.strip() in FILING_LABELS:
                    self.is_heading[at], section, filed_at = True, OPEN, at + 1
            elif at == filed_at:
                yield COMPANY
                continue
            elif section in ASIDES and self._returns_to_the_job(block, section):
                section = OPEN
            yield section

    def _under_unknown_heading(self, section: Section, at: int) -> Section:
        """A subheading stays in its section. An aside goes on only if the text below reads like one."""
        if section not in ASIDES:
            return DUTIES if section is DUTIES else OPEN
        below = self.blocks[at : at + 4]
        cues = self._cues(below[0].start, below[-1].end)
        return section if cues & (Cue.PERK | Cue.LEGAL | Cue.BLURB) and not cues & Cue.ASKS else OPEN

    def _returns_to_the_job(self, block: Block, section: Section) -> bool:
        """Many ads go on from "About us" or "Salary" to the job with no heading between."""
        if block.kind == "item" and section is not COMPANY:
            return False
        cues = self._cues(block.start, block.end)
        if cues & (Cue.PERK | Cue.LEGAL):
            return False
        if section is COMPANY:
            return bool(cues & Cue.ROLE or (cues & Cue.ASKS and block.end - block.start < 200))
        return bool(cues & Cue.ASKS and cues & (Cue.ROLE | Cue.MUST)) or self._introduces_the_job(block)

    def _introduces_the_job(self, block: Block) -> bool:
        start = self.folded[block.start : min(block.end, block.start + 160)]
        return any(phrase in start for phrase in (" looking for a", " seeking a", " responsible for ", " hiring a"))

    def _cues(self, start: int, end: int) -> int:
        return self._wording(start, end)[0]

    def _wording(self, start: int, end: int) -> tuple[int, list[tuple[int, int, int]]]:
        cues, phrases = 0, []
        for phrase in wording().find(self.folded[start:end], start):
            begin, _, cue = phrase
            # "built-in" is an adjective, and what a blurb says "will be" is about the world.
            if cue == Cue.ASKS and self.text.startswith("built-", begin):
                continue
            if cues & Cue.BLURB and self.folded.startswith("will be ", begin):
                continue
            cues |= cue
            phrases.append(phrase)
        return cues, phrases

    def _by_wording(self, block: Block, section: Section) -> list[Sentence]:
        if block.kind == "title":
            return [Sentence(block.start, block.end, DUTIES, 0, [])]
        colon = self.text.find(": ", block.start, block.start + 40)
        if 0 < colon < block.end and (block.kind != "item" or section not in ASIDES):
            labelled = _named_section(self.folded[block.start : colon], self.employer)
            if labelled in ASIDES and block.end - block.start > 2 * _LONGEST_SENTENCE:
                labelled = None
            if labelled and not (labelled in ASIDES and block.kind == "item" and section is not OPEN):
                section = labelled
        sentences = []
        current = section
        for start, end, heading in self._pieces(block):
            if heading:
                section = current = heading
            cues, phrases = self._wording(start, end)
            current = self._judge(start, end, cues, block.kind == "item", section, current)
            asks = cues & _ASKING > 0 or current is REQUIRED or current is PREFERRED
            sentences.append(Sentence(start, end, current, cues, phrases, asks))
        return sentences

    def _pieces(self, block: Block) -> list[_Piece]:
        """The block's sentences."""
        line = self.text[block.start : block.end]
        if len(line) <= _LONGEST_SENTENCE and ". " not in line and "! " not in line and "? " not in line:
            return [(block.start, block.end, None)]
        pieces: list[_Piece] = []
        start = block.start
        while start < block.end:
            stop = _SENTENCE_END.search(self.text, start, block.end)
            end = stop.end() if stop else block.end
            if end - start > _LONGEST_SENTENCE:
                pieces += _bounded(self._parts(start, end))
            else:
                pieces.append((start, end, None))
            start = end
        return pieces

    def _parts(self, start: int, end: int) -> Iterator[_Piece]:
        """A sentence that has lost its line breaks is cut where a heading or a new point begins."""
        heading = None
        for cut, following in sorted(self._cuts(start, end), key=itemgetter(0)):
            if cut > start:
                yield start, cut, heading
                start, heading = cut, None
            heading = heading or following
        yield start, end, heading

    def _cuts(self, start: int, end: int) -> Iterator[tuple[int, Section | None]]:
        for heading in _RUN_IN_HEADING.finditer(self.text, start, end):
            yield heading.start(), _section_by_phrase(" ".join(fold(heading[0]).split()))
        for begin, _, cue in wording().find(self.folded[start:end]):
            if self.text[start + begin].isupper() and cue & (Cue.ASKS | Cue.ROLE | Cue.BLURB | Cue.PERK | Cue.LEGAL):
                yield start + begin, None

    def _judge(self, start: int, end: int, cues: int, is_item: bool, section: Section, previous: Section) -> Section:
        """A sentence with no sign of its own goes with the one before it."""
        if is_item and section in _OF_THE_JOB:
            return section
        job = OPEN if section in ASIDES else section
        is_duty = self.folded[start:end].partition(" ")[0] in DUTY_VERBS
        if is_duty and not (section is BENEFITS and " your " in self.folded[start:end]) and section is not COMPANY:
            return job
        if cues & (Cue.LEGAL | Cue.PERK) and not (cues & Cue.ASKS and section not in ASIDES):
            return LEGAL if cues & Cue.LEGAL else BENEFITS
        if cues & Cue.ASKS and not cues & Cue.BLURB:
            return job
        if cues & (Cue.ROLE | Cue.MUST | Cue.PLUS) and (previous is COMPANY or section not in ASIDES):
            return previous if previous is LEGAL and not cues & Cue.PLUS else job
        if cues & Cue.BLURB or self._describes_the_employer(start, end):
            return section if section in ASIDES else COMPANY
        if previous in ASIDES and section not in ASIDES and self.folded.startswith(("you ", "as a"), start):
            return job
        return previous

    def _describes_the_employer(self, start: int, end: int) -> bool:
        if not self.employer or self.employer not in self.folded[start : start + 4 + len(self.employer)]:
            return False
        opening = self.folded[start : min(end, start + 120)].removeprefix("the ")
        if opening.startswith(f"at {self.employer} "):
            return " you " not in opening
        return opening.startswith(self.employer) and bool(_DESCRIBES.match(opening, len(self.employer)))


def _bounded(pieces: Iterator[_Piece]) -> Iterator[_Piece]:
    """Each mention looks through its sentence, so an endless one is read in parts."""
    for start, end, heading in pieces:
        for part in range(start, max(end, start + 1), _LONGEST_PIECE):
            yield part, min(part + _LONGEST_PIECE, end), heading


@lru_cache(maxsize=4096)
def _looks_like_a_heading(line: str) -> bool:
    if line.endswith((":", "?")):
        return True
    if line.endswith(".") or ": " in line or len(words := fold(line).split()) > 5:
        return False
    # "Competitive salary" and "Python experience preferred" are content. A bare heading is little but its phrase.
    covered = sum(end - start for start, end, _ in headings().find(" ".join(words)))
    return covered >= 0.7 * len(line) or bool(_ABOUT.match(" ".join(words)))


def _section_by_phrase(heading: str) -> Section | None:
    if heading in ("bonus", "plus", "assets"):
        return PREFERRED
    if heading in FILING_LABELS or heading in ("about", "company", "mission", "values", "vision", "culture"):
        return COMPANY
    named = {section for _, _, section in headings().find(heading)}
    words = heading.split()
    if PREFERRED in named and not {"required", "minimum", "essential"}.isdisjoint(words) and "not" not in words:
        return REQUIRED
    if len(words) > 8 or not DUTY_NOUNS.isdisjoint(words):
        named.difference_update(ASIDES)
    if REQUIRED in named:
        named.discard(LEGAL)
    return next((section for section in HEADINGS if section in named), None)


@lru_cache(maxsize=8192)
def _read_heading(folded: str) -> tuple[str, str, Section | None]:
    """Its words, those after an opening such as "About", and its section at any employer."""
    heading = " ".join(folded.split())
    about = _ABOUT.match(heading)
    section = _section_by_phrase(heading) or (COMPANY if about and len(heading) < 40 else None)
    return heading, heading[about.end() :] if about else "", section


def _named_section(folded: str, employer: str) -> Section | None:
    heading, subject, section = _read_heading(folded)
    if employer and (heading == employer or (subject and subject.startswith(employer.partition(" ")[0]))):
        return COMPANY
    return section


def is_required(text: str, sentence: Sentence, start: int) -> bool:
    """Whether the skill at `start` is required: by the nearest wording that reaches it, or else by its section."""
    if not sentence.cues & _MARKS:
        return sentence.section is not PREFERRED
    near = [phrase for phrase in sentence.phrases if abs(phrase[0] - start) < 400]
    negated = {end for _, end, cue in near if cue == Cue.NOT_NEEDED}
    marks = [
        (begin, end, cue)
        for begin, end, cue in near
        if cue & (Cue.IDEALLY | Cue.PLUS | Cue.NOT_NEEDED) or (cue == Cue.MUST and end not in negated)
    ]
    before = next((mark for mark in reversed(marks) if mark[0] < start and _reaches(text, mark[1], start)), None)
    if before and before[2] != Cue.MUST:
        opens_clause = before[0] - sentence.start < 12 or text[max(before[0] - 2, 0)] in ";(,"
        if before[2] == Cue.IDEALLY or text[before[1] : before[1] + 1] == ":" or opens_clause:
            return False
    after = next((mark for mark in marks if mark[0] > start and mark[2] != Cue.IDEALLY), None)
    if after and _reaches_back(text[start : after[0]], text[after[1] : after[1] + 1], bool(before)):
        return after[2] == Cue.MUST
    return sentence.section is not PREFERRED


def _reaches(text: str, begin: int, end: int) -> bool:
    between = text[begin:end]
    return ";" not in between and between.count(")") <= between.count("(")


def _reaches_back(between: str, following: str, has_earlier_mark: bool) -> bool:
    """In "SQL (Oracle preferred)" and "must know SQL, Oracle preferred", the wording is about Oracle alone."""
    if ";" in between or following == ":" or (has_earlier_mark and "," in between):
        return False
    if between.rfind("(") > between.rfind(")"):
        return between.endswith("(") and "," not in between
    return not re.search(r", (?:with|but|and experience) | [-–—] \w", between)
