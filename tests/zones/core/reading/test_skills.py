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


@pytest.mark.parametrize("company", ["Ansible Health", "ansiblehealth", "Ansible Health, Inc."])
def test_a_tool_in_the_employers_name_counts_only_where_it_is_asked_for(company):
    assert required("Ansible Health is seeking a nurse. You will thrive at Ansible.", company=company) == {}
    assert required(section("Requirements", "Ansible"), company=company) == {"Ansible": True}
    assert required("You will deploy with Ansible.", company=company) == {"Ansible": True}


@pytest.mark.parametrize(
    "description",
    [
        "This is a non-CDL route.",
        "No Python needed.",
        "No prior experience with Python is required.",
        "A CDL is not required.",
        "You don't need to know Python.",
        "Keine Python Kenntnisse erforderlich.",
    ],
)
def test_what_an_ad_says_it_does_not_need_is_no_skill(description):
    assert required(description) == {}


def test_a_negation_reaches_only_its_own_skill():
    assert required("", title="Non-CDL Driver") == {}
    assert required("No degree needed, Python required.") == {"Python": True}
    assert required("Docker is not required, but welcome.") == {"Docker": False}


def test_a_verb_and_its_object_are_not_a_skills_name():
    duties = section("Duties", "Build pipelines in Python", "Design systems that scale", "You will build tools")
    assert required(duties) == {"Python": True}
    assert required(section("Requirements", "Design systems", "Exposure to build tools")).keys() == {
        "Design systems",
        "Build automation",
    }


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("You keep our files in Microsoft 365.", "Microsoft Office"),
        ("A degree in business, economics or a related field.", "Economics"),
        ("Several years of finance experience.", "Finance"),
        ("Use your experience with React or Vue to ship.", "Vue.js"),
    ],
)
def test_a_plainly_named_skill_is_found(description, name):
    assert name in required(description)


@pytest.mark.parametrize(
    "blurb",
    ["Our product does procurement with built-in checks.", "We believe that the future will be written by Databricks."],
)
def test_a_blurb_is_not_mistaken_for_the_job(blurb):
    assert required(f"<h3>About us</h3><p>{blurb}</p>") == {}


def test_teams_of_people_and_a_boards_filing_are_no_skills():
    assert "Microsoft Teams" not in required("You will guide information security teams.")
    assert required("<p>Python</p><h3>Industries</h3><p>Software Development</p>") == {"Python": True}


def test_every_mention_in_a_long_list_of_requirements_has_a_row():
    wanted = section("Requirements", "Python, Java, Docker, Terraform, Kafka, Redis and SQL", "Python for SQL")
    assert [mention.name for mention in read(wanted).mentions][-3:] == ["SQL", "Python", "SQL"]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Confidence with Excel and a tidy mind.", {"Microsoft Excel"}),
        ("You build reports in Excel every week.", {"Microsoft Excel"}),
        ("You know payroll and Excel.", {"Microsoft Excel", "Payroll"}),
        ("You learn fast and excel in a team.", set()),
        ("Strong stakeholder management is a must.", {"Stakeholder management"}),
        ("Clean rooms and change linen.", set()),
        ("You have worked in a clean room environment.", {"Cleanroom"}),
        ("Give medicines and help with wound care.", {"Wound care"}),
        ("Run OpenStack Swift on Linux.", {"OpenStack", "Linux"}),
    ],
)
def test_an_everyday_word_is_a_skill_only_where_it_means_one(text, names):
    assert {mention.name for mention in read(text, title="Helper").mentions} == names


AMPLE = section("Requirements", "Python, Java, Docker, Terraform and Kafka")


def rows(description):
    return [(mention.name, mention.required) for mention in read(description).mentions]


def test_a_broad_subject_in_passing_counts_only_if_the_ad_asks_for_little_or_dwells_on_it():
    duty = "Work with the team to keep an eye on the health of the cloud infrastructure"
    assert "Cloud computing" not in required(section("Duties", duty) + AMPLE)
    assert "Cloud computing" in required(section("Duties", duty))
    assert "Cloud computing" in required(section("Duties", duty, duty, duty) + AMPLE)
    assert "Cloud computing" in required(section("Duties", "Run the cloud infrastructure") + AMPLE)


@pytest.mark.parametrize(
    ("duty", "name"),
    [
        ("Visit people in their homes and give them wound care", "Wound care"),
        ("Repair the frames of trailers by cutting and welding", "Welding"),
        ("Help the head chef each morning with food preparation", "Food preparation"),
        ("Take over from the controller the whole of the accounting", "Accounting"),
    ],
)
def test_a_trades_skill_counts_when_only_the_duties_name_it(duty, name):
    assert required(section("Duties", duty) + AMPLE)[name]


def test_a_weaker_mention_has_a_row_in_a_short_ad_and_decides_nothing():
    ad = "<p>You will sit with our Redis engineers.</p>" + section("Nice to have", "Redis")
    assert rows(ad) == [("Redis", False), ("Redis", False)]
    assert rows(ad + AMPLE).count(("Redis", False)) == 1


def test_programming_is_a_skill_only_where_no_language_is_named():
    assert required("You know programming languages such as Python.") == {"Python": True}
    assert required("You know several programming languages.") == {"Programming": True}


def test_an_everyday_word_counts_among_tags():
    assert required("<h3>Technologies</h3><p>agile java docker</p>").keys() == {"Agile", "Java", "Docker"}


def test_the_hiring_process_and_sales_leads_are_no_skills():
    assert required("Acme uses AI tools in its recruiting processes.\n\nYou will book ten SQLs a week.") == {}


def test_a_span_takes_in_the_words_that_belong_to_the_name():
    document = read_document("", "Experience with modern design patterns and the Django framework.")
    spans = [document.text[m.start : m.end] for m in read_skills(document, None, MATCHER).mentions]
    assert spans == ["modern design patterns", "Django framework"]
