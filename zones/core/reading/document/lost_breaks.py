"""Line breaks for text whose tags were stripped without a trace: "related fieldCPA certification"."""

import re

# Words that open a line of an ad, and do not end the name of a product.
_OPENERS = frozenset([
    "A", "Ability", "Able", "About", "Act", "Additional", "Advanced", "All", "An", "Analyze", "Apply", "As", "Assist",
    "At", "Attention", "Bachelor", "Bachelors", "Basic", "Be", "Benefits", "Collaborate", "Communicate", "Company",
    "Compensation", "Competitive", "Conduct", "Contribute", "Coordinate", "Create", "Deep", "Define", "Deliver",
    "Demonstrated", "Dental", "Description", "Develop", "Duties", "Education", "Employment", "Ensure", "Essential",
    "Establish", "Evaluate", "Excellent", "Exceptional", "Execute", "Experience", "Experienced", "Expertise",
    "Exposure", "Familiar", "Familiarity", "Flexible", "Fluency", "Fluent", "Good", "Great", "Hands", "Have", "Help",
    "How", "Identify", "If", "Implement", "Job", "Join", "Key", "Knowledge", "Location", "Logistics", "Maintain",
    "Manage", "Masters", "Minimum", "Must", "Nice", "Our", "Oversee", "Overview", "Paid", "Participate", "Partner",
    "Pay", "Perform", "Please", "Position", "Preferred", "Prepare", "Previous", "Prior", "Proficiency", "Proficient",
    "Proven", "Provide", "Qualifications", "Required", "Requirements", "Responsibilities", "Responsible", "Review",
    "Role", "Salary", "Schedule", "Skills", "Solid", "Some", "Strong", "Summary", "Support", "The", "This",
    "Understanding", "We", "What", "Who", "Why", "Willingness", "Working", "You", "Your",
])  # fmt: skip
_NAME_PREFIXES = frozenset([
    "mac", "watch", "tv", "pad", "vision", "open", "web", "my", "pro", "bio", "micro", "nano", "app", "pre", "non",
    "sub", "anti", "use", "get", "set", "pan", "neo", "free", "net", "cloud", "auto", "info", "lab", "data", "easy",
    "smart", "one", "go", "ex", "deep", "fast", "pay", "gen", "hugging", "amazon", "apple", "google",
])  # fmt: skip
_ORDINARY_ENDING = re.compile(
    r"(?:tions?|sions?|ments?|[ae]nce|ity|ing|ills|fits|ogy|ies|ager|eer|view|ary|[ac]tor|days?|ant|ule|oper|cher)$"
)

_CAPITAL = r"[A-ZÀ-ÖØ-Þ]"
_SMALL = r"[a-zß-öø-ÿ]"
_DAMAGE = re.compile(rf"[.:!?](?<=[a-z)]{{2}}.){_CAPITAL}(?:{_SMALL}+|) (?<!\.Net )(?<!\.Js )")
_SEAM = re.compile(rf"{_CAPITAL}(?:(?<=[a-zß-öø-ÿ0-9.:!?)%+#;].)|(?<=[A-Z]{{2}}.)(?=[a-z]{{2}}))")
_YEARS = re.compile(r"[0-9](?<=[A-Za-z).][0-9])(?<![0-9]\.[0-9])[0-9]?(?:\+|[-–][0-9]{1,2}\+?) [Yy]ears")
_YEARS_END = re.compile("ears(?<= [Yy]ears)")  # far quicker to find than a digit
_WORD = re.compile(rf"{_CAPITAL}(?:{_SMALL}+|[A-Z]*)")
_LAST_WORD = re.compile(rf"(?:{_CAPITAL}?{_SMALL}+|[A-Z]+)$")
_SECTIONS = ("Qualifications", "Responsibilities", "Requirements")
_TOKEN_REACH = 40
_LONG_LINE = 400


def restore_breaks(text: str) -> str:
    breaks = [seam.start() for seam in _SEAM.finditer(text) if _is_lost_break(text, seam.start())]
    years = (_YEARS.search(text, max(0, word.start() - 8), word.end()) for word in _YEARS_END.finditer(text))
    breaks = sorted(breaks + [seam.start() for seam in years if seam])
    if not breaks or not _shows_damage(text, breaks):
        return text
    return "\n".join(text[start:end] for start, end in zip([0, *breaks], [*breaks, len(text)], strict=True))


def _shows_damage(text: str, breaks: list[int]) -> bool:
    """Code has camelCase too, so some of the seams must be ones that no name has."""
    sure = sum(bool(_DAMAGE.match(text, at - 1)) or _word_at(text, at) in _OPENERS for at in breaks)
    if any(text.endswith(_SECTIONS, 0, at) for at in breaks):
        return True
    if "\n" not in text.strip() and len(text) < _LONG_LINE:
        return sure > 0 or any(_word_at(text, at).isupper() or text[at - 5 : at].islower() for at in breaks)
    return sure >= 2 or (sure == 1 and len(breaks) >= 3)


def _word_at(text: str, at: int) -> str:
    word = _WORD.match(text, at, at + _TOKEN_REACH)
    return word[0] if word else ""


def _is_lost_break(text: str, at: int) -> bool:
    token = text[max(0, at - _TOKEN_REACH) : at].rpartition(" ")[2].rpartition("\n")[2]
    word = _word_at(text, at)
    opens = word in _OPENERS and (len(word) > 1 or text[at + 1 : at + 2] == " ")
    if not token or "://" in token or "@" in token or "www." in token or "\x05" in token:
        return opens and len(word) > 2 and text[at + len(word) : at + len(word) + 1] in (" ", ":")
    last = token[-1]
    if last == "." and token[-2:-1].isdigit():
        return opens or (len(word) > 3 and word.istitle() and len(token) > 3)
    if last == ".":
        return opens or (
            token[-3:-1].islower() and token[-3:-2] != "." and word.upper() not in ("NET", "JS", "AI", "IO")
        )
    if last in ":!?);":
        return opens or (len(word) > 1 and len(token) > 3)
    if not last.islower():
        return (opens and len(word) > 1) or (last.isdigit() and len(word) > 5 and word.istitle() and len(token) > 3)
    before = _LAST_WORD.search(token)
    left = before[0] if before else ""
    if len(left) < 3 or left.lower() in _NAME_PREFIXES:
        return opens and len(word) > 7
    return opens or left.islower() or (len(left) > 5 and bool(_ORDINARY_ENDING.search(left)))
