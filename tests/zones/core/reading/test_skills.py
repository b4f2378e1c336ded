import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.skills.matcher import Matcher
from zones.core.lexicon.seed import seed_lexicon
from zones.core.reading.document import read_document
from zones.core.reading.skills import read_skills

MATCHER = Matcher(seed_lexicon())


def read(description, title="Engineer", company="Acme"):
    return read_skills(read_document(title, description), company, MATCHER)


def required(description, **ad):
    return {mention.name: mention.required for mention in read(description, **ad).mentions if mention.kind != "soft"}


def section(heading, *items):
    return f"<h3>{heading}</h3><ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"


@pytest.mark.parametrize(
    "aside",
    [
        section("Benefits", "A Tableau licence"),
        section("Wir bieten", "Tableau Schulungen"),
        section("Nous offrons", "Une licence Tableau"),
        "<h3>About Acme</h3><p>Acme grew out of Databricks.</p>",
        "<h3>Job function</h3><p>Information Technology</p>",
        "<p>Acme is a leading partner of Databricks.</p>",
        "<p>We offer paid time off and a Databricks course.</p>",
        "<p>We are an equal opportunity employer. Records are kept in Databricks.</p>",
    ],
)
def test_benefits_blurbs_and_footers_yield_no_skills(aside):
    assert required(section("Requirements", "Python") + aside) == {"Python": True}


@pytest.mark.parametrize(
    "description",
    [
        "<h3>About us</h3><p>We make ovens.</p><p>We are looking for a colleague.</p><ul><li>Python</li></ul>",
        section("Benefits", "Free lunch", "3 years of experience with Python"),
        section("Benefits", "Free lunch") + section("The nitty-gritty", "Python"),
        "Acme is a leading bakery. You will write Python. We are an equal opportunity employer.",
        "Requirements Python " + "and more " * 40 + "Benefits Paid time off and Databricks",
    ],
)
def test_a_misjudged_section_does_not_swallow_a_requirement(description):
    assert required(description) == {"Python": True}


def test_administering_benefits_is_a_duty():
    assert "HRIS" in required(section("Compensation and benefits", "Administer parental leave in the HRIS"))


@pytest.mark.parametrize(
    "description",
    [
        section("Requirements", "Python") + section("Nice to have", "Docker"),
        section("Dein Profil", "Python", "Docker ist von Vorteil"),
        section("Preferred qualifications", "Python is required", "Docker"),
        "Python is required, Docker preferred.",
        "Experience with Python, ideally with Docker.",
        "Experience with Python (Docker a plus).",
        "Python; Docker is helpful but not required.",
        "You know Python.\n\nNice to have: Docker",
    ],
)
def test_section_and_wording_tell_required_from_preferred(description):
    assert required(description) == {"Python": True, "Docker": False}


def test_the_title_counts():
    assert required("", title="Machine Learning Engineer, Python") == {"Machine learning": True, "Python": True}


def test_the_employers_name_is_a_skill_only_where_it_is_asked_for():
    assert required("You will thrive at Figma.", company="Figma, Inc.") == {}
    assert required("You have experience with Figma.", company="Figma, Inc.") == {"Figma": True}
    assert required("You will join Acme Robotics.", company="Acme Robotics") == {}


def test_colleagues_are_not_skills():
    duties = ["Partner with Product Management and Data Science to ship Python", "Support the public relations team"]
    assert required(section("Responsibilities", *duties)) == {"Python": True}


def test_a_nationality_is_not_a_language():
    assert required("You will grow the German market. You speak French.") == {"French": True}


def test_each_mention_keeps_its_span():
    document = read_document("Engineer", section("Requirements", "k8s", "Kubernetes in production"))
    mentions = read_skills(document, None, MATCHER).mentions
    assert [(m.id, document.text[m.start : m.end]) for m in mentions] == [
        ("kubernetes", "k8s"),
        ("kubernetes", "Kubernetes"),
    ]


def test_the_summary_tells_the_job_and_not_the_employer():
    blurb = "<p>Acme is a leading maker of ovens, founded in 1950 and loved by bakers everywhere.</p>"
    job = "You will repair ovens in bakeries across the region."
    assert read(f"{blurb}<p>{job}</p>").summary == job
    duties = section("Duties", "Repair ovens in bakeries.", "Order the spare parts")
    assert read(blurb + duties).summary == "Repair ovens in bakeries; Order the spare parts"
    assert read(blurb).summary == ""


def test_the_reported_faults_hold(shared):
    cases = [json.loads(line) for line in (shared / "gold/reported-faults.jsonl").read_text().splitlines()]
    for case in cases:
        document = read_document(case["ad"].get("title", ""), case["ad"].get("description", ""))
        mentions = read_skills(document, None, MATCHER).mentions
        named = {name.lower() for m in mentions for name in (m.name, document.text[m.start : m.end])}
        assert named >= {name.lower() for name in case["expect"].get("skills", [])}, case["name"]
        assert named.isdisjoint(name.lower() for name in case["expect"].get("not_skills", [])), case["name"]


PIECES = ["Python", "German", "Go", "Benefits:", "About us", "\n", "\n- ", ". ", " preferred", "(", ")", " ", "x" * 250]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join), st.none() | st.text(max_size=6)
)
def test_any_ad_gives_ordered_spans_and_a_short_summary(description, company):
    document = read_document("", description)
    skills = read_skills(document, company, MATCHER)
    edges = [0, *(edge for m in skills.mentions for edge in (m.start, m.end)), len(document.text)]
    assert edges == sorted(edges)
    assert len(skills.summary) <= 240
