import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.skills.lexicon import Alias, Skill
from seam.skills.matcher import Matcher, alias_key, build_lexicon, skill_id
from seam.skills.spelling import fold

TERMS = {
    ("software", "tool"): "Python, Java, JavaScript, C?, C++, C#, .NET, ASP.NET, Node.js, Go?=Golang, Rust?, R?, "
    "React?, React Native, Docker, SQL, AWS=Amazon Web Services, CAN, Power BI, HTTP",
    ("software", "knowledge"): "CI/CD, Machine learning, API, Data visualization, Unit tests",
    ("office", "tool"): "Slack?, Excel?, Word?, PowerPoint",
    ("health", "knowledge"): "HIPAA, Health and safety, Pédiatrie",
    ("languages", "language"): "日本語",
}


def make_lexicon():
    skills, aliases = [], []
    for (field, kind), terms in TERMS.items():
        for term in terms.split(", "):
            spellings = term.split("=")
            name = spellings[0].rstrip("?")
            skills.append(Skill(skill_id(name), name, kind, (field,)))
            aliases += [Alias(text.rstrip("?"), skill_id(name), text.endswith("?")) for text in spellings]
    return build_lexicon(skills, aliases)


MATCHER = Matcher(make_lexicon())


def names(text):
    return [found.skill.name for found in MATCHER.find(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("C++17, C#/.NET and Node.js.", ["C++", "C#", ".NET", "Node.js"]),
        ("C/C++ or ASP.NET", ["C", "C++", "ASP.NET"]),
        ("nodejs, PowerBI, CI / CD, ci-cd", ["Node.js", "Power BI", "CI/CD", "CI/CD"]),
        ("Python+Docker, #java", ["Python", "Docker", "Java"]),
        ("machine-learning APIs and a unit test", ["Machine learning", "API", "Unit tests"]),
        ("data visualisation, health & safety, PEDIATRIE", ["Data visualization", "Health and safety", "Pédiatrie"]),
        ("React Native", ["React Native"]),
        ("Pythonの経験、日本語", ["Python", "日本語"]),
        ("Javanese pythonic net income", []),
    ],
)
def test_spelling_does_not_hide_a_skill_or_invent_one(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize("gap", ["\n", ",", ", ", ". ", ";", "•"])
def test_a_name_does_not_run_across_a_list_boundary(gap):
    assert names("machine learning") == ["Machine learning"]
    assert names(f"machine{gap}learning") == []


def test_web_and_mail_addresses_name_no_skill():
    assert names("See http://example.org/python or write to java@docker.com about SQL") == ["SQL"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Written in Go, C and Python, with statistics in R.", ["Go", "C", "Python", "R"]),
        ("Word and Excel", ["Word", "Excel"]),
        ("Proficiency in Excel.", ["Excel"]),
        ("Senior React Developer", ["React"]),
        ("docker go aws react", ["Docker", "Go", "AWS", "React"]),
        ("C++ and CAN", ["C++", "CAN"]),
    ],
)
def test_a_confirmed_ambiguous_alias_fires(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("React quickly. You excel at it.", []),
        ("HIPAA trained, and you know Slack well", ["HIPAA"]),
        ("Go above and beyond with Python", ["Python"]),
        ("Use Python and go the extra mile", ["Python"]),
        ("A Series C company doing R&D in Python for the C-suite", ["Python"]),
        ("Our Go-to-market team uses SQL", ["SQL"]),
        ("You can write Python", ["Python"]),
        ("WHAT YOU CAN EXPECT", []),
        ("Python" + " word" * 40 + " near Rust belt", ["Python"]),
    ],
)
def test_an_ordinary_word_is_no_skill(text, expected):
    assert names(text) == expected


def test_a_span_covers_the_words_that_name_the_skill():
    text = "😀 İ Amazon Web Services (AWS), the React framework and .NET"
    spans = [text[found.start : found.end] for found in MATCHER.find(text)]
    assert spans == ["Amazon Web Services (AWS)", "React framework", ".NET"]


@pytest.mark.parametrize(
    ("term", "name"),
    [("go", "Go"), (" GOLANG ", "Go"), ("c", "C"), ("c++", "C++"), ("c-sharp", "C#"), ("nodejs", "Node.js")],
)
def test_a_typed_term_needs_no_confirming(term, name):
    assert MATCHER.lookup(term).name == name


@pytest.mark.parametrize("term", ["", "net", "r#", "python developer", "?!"])
def test_a_typed_term_must_be_a_whole_alias(term):
    assert MATCHER.lookup(term) is None


def test_spellings_lists_a_skills_aliases():
    assert {(alias.text, alias.ambiguous) for alias in MATCHER.spellings("go")} == {("Go", True), ("Golang", False)}
    assert MATCHER.spellings("unknown") == ()


def test_keys_and_ids_keep_the_signs_that_matter():
    assert len({skill_id(name) for name in ("C", "C++", "C#", "NET", ".NET")}) == 5
    assert alias_key("Data-Visualisations") == alias_key("data visualization")
    assert alias_key("Windows") != alias_key("window")


def test_the_version_follows_the_content_and_not_its_order():
    lexicon = make_lexicon()
    assert build_lexicon(reversed(lexicon.skills), reversed(lexicon.aliases)).version == lexicon.version
    assert build_lexicon(lexicon.skills, lexicon.aliases[1:]).version != lexicon.version


def test_an_empty_lexicon_finds_nothing():
    assert Matcher(build_lexicon([], [])).find("Python") == []


PIECES = st.sampled_from([alias.text for alias in make_lexicon().aliases] + [" ", ", ", "/", "\n", "(", ")", " tools"])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES | st.text(max_size=3), max_size=20).map("".join))
def test_spans_are_in_order_and_inside_any_text(text):
    assert len(fold(text)) == len(text)
    reached = 0
    for found in MATCHER.find(text):
        assert reached <= found.start < found.end <= len(text)
        reached = found.end
