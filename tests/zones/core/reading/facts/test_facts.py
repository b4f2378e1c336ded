import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.messages.vocabulary import OCCUPATIONS
from zones.core.reading.document import read_document
from zones.core.reading.facts import occupation_of, read_facts, seniority_of
from zones.core.reading.places import read_places
from zones.core.reading.types import RawAd


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("3-5 years of operations experience", 3),
        ("A 4-year degree and 2-4 years of audit experience.", 2),
        ("3+ PQE in commercial property.", 3),
        ("At least five (5) years' experience", 5),
        ("2+ years of SQL\n6+ years in business development", 6),
        ("7+ years of experience, with 3 years leading teams", 7),
        ("A bachelor's degree and 5 years of experience, or a master's and 3 years", 3),
        ("Requirements:\n2+ years of sales\nNice to have:\n5+ years in retail", 2),
        ("18 months of experience", 1),
        ("No experience necessary.", 0),
        ("Mindestens 3 Jahre Berufserfahrung", 3),
        ("Vous avez 4 ans d'expérience", 4),
        ("Experiencia mínima de 2 años", 2),
        ("実務経験3年以上", 3),
        ("With over 20 years of experience, Acme leads the field.", None),
        ("Our team has 15+ years of experience in solar.", None),
        ("Acme has 20 years of experience in logistics.", None),
        ("Must be 18 years of age, with experience of tills.", None),
        ("A 4 year degree or equivalent experience", None),
        ("A sabbatical after 5 years of service", None),
    ],
)
def test_years_are_those_asked_of_the_applicant(read, text, years):
    assert read(text).min_years == years


@pytest.mark.parametrize(
    ("title", "level"),
    [
        ("Sr. Accountant", "senior"),
        ("Senior Career Coach", "senior"),
        ("Senior Community Manager", "senior"),
        ("Senior High Voltage Engineer", "senior"),
        ("Staff Software Engineer", "lead"),
        ("Head of Design", "lead"),
        ("VP, Sales", "executive"),
        ("Chief Financial Officer", "executive"),
        ("Chief of Staff Intern", "intern"),
        ("Werkstudentin Marketing", "intern"),
        ("Analista Pleno", "mid"),
        ("Junior/Senior Developer", "entry"),
        ("Data Analyst I, II, or III", "entry"),
        ("Engineer II", "mid"),
        ("Senior Executive Assistant to the CEO", "senior"),
        *[
            (title, None)
            for title in ["Lead Generation Specialist", "Account Executive", "Staff Nurse", "Staff Accountant"]
        ],
        *[
            (title, None)
            for title in ["Cook, Senior Living", "Data Entry Clerk", "Internal Auditor", "Assistant to the CTO"]
        ],
        *[(title, None) for title in ["Account Manager, Mid-Market", "Middle School Teacher", "Product Manager"]],
    ],
)
def test_a_title_states_its_level_or_none(title, level):
    assert seniority_of(title) == level


def test_a_level_may_come_from_a_field_or_a_plain_statement(read):
    assert read(title="Clerk", seniority="Entry level").seniority == "entry"
    assert read(title="Clerk", seniority="Mid-Senior level").seniority is None
    assert read("This is an entry-level position.").seniority == "entry"
    assert read("You will mentor entry-level staff.").seniority is None


@pytest.mark.parametrize(
    ("text", "sponsors"),
    [
        ("We sponsor visas.", True),
        ("H-1B transfers welcome.", True),
        ("H-1B transfers are not accepted.", False),
        ("Relocation and visa support", True),
        ("We can sponsor H-1B transfers, but we can't pay for relocation.", True),
        ("We sponsor visas! We can't sponsor visas for every role.", True),
        ("No agencies please, visa sponsorship available", True),
        ("Citizens only, no H-1B.", False),
        ("No sponsorship available.", False),
        ("Visa sponsorship: No", False),
        ("You must be authorized to work in the U.S. without sponsorship.", False),
        ("We don’t offer visa sponsorship.", False),
        ("Applicants who need visa sponsorship will not be considered.", False),
        ("Will you now or in the future require visa sponsorship?", None),
        ("Secure executive sponsorship for deals with Visa.", None),
        ("A company-sponsored health plan", None),
        ("Manage visa sponsorship cases for our clients.", None),
        ("You must be authorized to work in Canada.", None),
    ],
)
def test_sponsorship_is_about_visas(read, text, sponsors):
    assert read(text).sponsorship is sponsors


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("Active TS/SCI required.", True),
        ("Must be able to obtain a Secret clearance.", True),
        ("You must be eligible for SC clearance.", True),
        ("No security clearance is required.", False),
        ("Security clearance type:\nNone/Not required", False),
        ("Government clearance required?\nNo", False),
        ("Bachelor of Arts/Science", None),
        ("A security clearance is a plus.", None),
        ("Handle customs clearance and hold a fingerprint clearance card.", None),
        ("Our top secret sauce earns public trust.", None),
    ],
)
def test_clearance_is_a_governments(read, text, needed):
    assert read(text).clearance is needed


@pytest.mark.parametrize(
    ("ad", "kind"),
    [
        ({"employment_type": "FullTime"}, "full_time"),
        ({"employment_type": "PART_TIME", "description": "Job type: Full-time"}, "part_time"),
        ({"employment_type": "temporary, fulltime"}, "temporary"),
        ({"employment_type": "FullTime", "title": "Recruiter (Contract)"}, "contract"),
        ({"title": "Design Intern"}, "internship"),
        ({"description": "This is a part-time role."}, "part_time"),
        (
            {"description": "Wir suchen dich ab sofort in Vollzeit für unser großes Lager am Rande der Stadt."},
            "full_time",
        ),
        ({"title": "Contract Manager", "description": "Full-time employees get dental cover."}, None),
        ({"title": "Volunteer Coordinator"}, None),
    ],
)
def test_employment_is_the_roles_own(read, ad, kind):
    assert read(**ad).employment == kind


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("You will work with our team in the kitchen.", "en"),
        ("Wir suchen eine Köchin für die Küche und den Service.", "de"),
        ("Vous travaillez avec une équipe dans la cuisine.", "fr"),
        ("Buscamos un cocinero con experiencia para el restaurante.", "es"),
        ("Você vai trabalhar com uma equipe na cozinha.", "pt"),
        ("Je werkt met een team in de keuken van het hotel.", "nl"),
        ("Мы ищем повара с опытом для работы в ресторане и кафе.", "ru"),
        ("キッチンで調理を担当していただきます。", "ja"),
        ("负责厨房的日常工作。", "zh"),
        ("Python, SQL", None),
    ],
)
def test_the_language_is_told_when_there_is_enough_text(read, text, language):
    assert read(text).language == language


@pytest.mark.parametrize(
    ("title", "group"),
    [
        ("Senior Software Engineer, Marketing", "software"),
        ("Softwareentwicklerin (m/w/d)", "software"),
        ("Sales Engineer", "sales"),
        ("Technical Recruiter", "people"),
        ("Manager, Accounting", "finance"),
        ("Security Guard", "safety"),
        ("Security Engineer", "it"),
        ("Data Entry Clerk", "office"),
        ("RN Case Manager", "health"),
        ("Infirmière de nuit", "health"),
        ("Chef de projet", "operations"),
        ("Head Chef", "hospitality"),
        ("Camarera", "hospitality"),
        ("LKW-Fahrer", "logistics"),
        ("Księgowa", "finance"),
        ("法人営業", "sales"),
        ("Open application", None),
    ],
)
def test_a_title_has_an_occupation(title, group):
    assert occupation_of(title) == group


def test_the_department_or_text_settles_only_a_vague_title(read):
    assert read(title="Analyst", department="Finance").occupation == "finance"
    assert read(title="Nurse", department="Finance").occupation == "health"
    assert read("You own our codebase.", title="Staff Engineer").occupation == "software"


PIECES = [
    "$",
    "€",
    "kr",
    "1",
    "25",
    "000",
    "0",
    ",000",
    ".",
    ",",
    "-",
    "k",
    "%",
    "/",
    "+",
    "(",
    ")",
    ":",
    "İ",
    "万",
    "salary",
    "per",
    "hour",
    "year",
    "years",
    "experience",
    "to",
    "between",
    "max",
    "visa",
    "sponsor",
    "not",
    "clearance",
    "full-time",
    "senior",
]
TEXT = st.lists(st.sampled_from([*PIECES, " ", " ", " ", "\n"]) | st.text(max_size=2), max_size=40).map("".join)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(TEXT, TEXT, TEXT, st.none() | st.floats(), st.sampled_from([None, "US", "JP", "AQ"]))
def test_any_ad_gives_sound_facts_each_with_evidence(read, title, text, field, amount, country):
    facts = read(text, country, title=title, salary_text=field, salary_period=field, salary_min=amount, seniority=field)
    found = {name for name, value in msgspec.structs.asdict(facts).items() if value is not None} - {"evidence"}
    assert {evidence.fact for evidence in facts.evidence if evidence.words} == found
    assert facts.occupation in (None, *OCCUPATIONS)
    assert facts.pay is None or 0 <= facts.pay.min <= facts.pay.max


def test_pay_agrees_with_employers_own_fields(shared):
    rows = [json.loads(line) for line in (shared / "gold" / "pay.jsonl").read_bytes().splitlines()]
    right = 0
    for row in rows:
        raw = msgspec.convert(row["ad"], RawAd)
        document = read_document(raw.title, raw.description)
        pay = read_facts(raw, document, read_places(raw, document, {}).places).pay
        right += pay is not None and all(getattr(pay, key) == value for key, value in row["expect"]["pay"].items())
    assert right / len(rows) >= 0.93
