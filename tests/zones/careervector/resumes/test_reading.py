import io
import json
import re
import sys
import zipfile
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seam.skills.matcher import Matcher
from zones.careervector.resumes.reading import titles
from zones.careervector.resumes.reading.apart import resume_text
from zones.careervector.resumes.reading.files import file_text, pasted_text
from zones.careervector.resumes.reading.limits import MAX_BYTES, MAX_PAGES, Unreadable
from zones.careervector.resumes.reading.outline import outline
from zones.careervector.resumes.reading.skills import skills_in
from zones.careervector.resumes.reading.towns import home_town
from zones.core.advice.queries import title_words
from zones.core.lexicon.seed import seed_lexicon

SENTENCE = "Built services in Python and PostgreSQL for a payments firm"
WORD = '<w:document xmlns:w="w" xmlns:mc="mc"><w:body>{}</w:body></w:document>'
ODT = '<o:document-content xmlns:o="opendocument" xmlns:t="t">{}</o:document-content>'


@pytest.fixture(scope="module")
def skills():
    matcher = Matcher(seed_lexicon())
    return lambda text: {skill.name for skill in skills_in(text, matcher)}


def package(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def pdf(text, pages=1, trailer=""):
    stream = f"BT /F 12 Tf 20 700 Td ({text}) Tj ET"
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{'3 0 R ' * pages}]>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R{font}>>",
        f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


READABLE = {
    "pdf": pdf(SENTENCE),
    "docx": package({"word/document.xml": WORD.format(f"<w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p>")}),
    "odt": package({"content.xml": ODT.format(f"<t:p>{SENTENCE.replace(' ', '<t:s/>')}</t:p>")}),
    "rtf": rf"{{\rtf1\ansi {{\b {SENTENCE}}}\par}}".encode(),
    "markdown": f"<!-- Java -->\n# **{SENTENCE}**".encode(),
    "html": f"<html><style>p {{}}</style><p>{SENTENCE}</p>".encode(),
    "utf-16": SENTENCE.encode("utf-16"),
    "json": b"\xef\xbb\xbf" + json.dumps({"basics": {"label": SENTENCE}}).encode(),
}
ENCRYPTION = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
REFUSED = {
    "a scan": pdf(""),
    "password": pdf(SENTENCE, trailer=ENCRYPTION),
    "pages": pdf(SENTENCE, MAX_PAGES + 1),
    "damaged": READABLE["docx"][:-30],
    "old Word": b"\xd0\xcf\x11\xe0" + bytes(600),
    "picture": b"\x89PNG\r\n",
    "10 MB": b"a" * (MAX_BYTES + 1),
    "characters": b"word " * 50_000,
    "unpacks": package({"word/document.xml": " " * 30_000_000}),
    "HTML tags": b"<html>" + b"<div>" * 30_000,
    "archive": package({"notes.txt": "hello"}),
    "not a JSON Resume": b'{"rows": []}',
    "no text": b"",
    "kind of file": bytes(range(256)) * 4,
}


@pytest.mark.parametrize("kind", READABLE)
def test_every_format_gives_the_same_text(kind):
    assert file_text(READABLE[kind]) == SENTENCE


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        file_text(REFUSED[cause])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_accents_survive(encoding):
    text = "Zoë Müller – infirmière, Genève"
    assert file_text(text.encode(encoding)) == text


def test_a_text_box_is_read_once_and_deleted_words_never():
    box = "<w:txbxContent><w:p><w:t>Box</w:t></w:p></w:txbxContent>"
    body = f"<w:p><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback><w:del><w:t>Old</w:t></w:del></w:p>"
    body += "<w:tbl><w:tc><w:sdt><w:p><w:t>Py</w:t><w:t>thon</w:t></w:p></w:sdt></w:tc></w:tbl>"
    assert file_text(package({"word/document.xml": WORD.format(body)})) == "Box\nPython"


def test_a_process_of_its_own_gives_the_text_or_the_refusal():
    assert resume_text(READABLE["pdf"]) == resume_text(f"# {SENTENCE}") == SENTENCE
    with pytest.raises(Unreadable, match="password"):
        resume_text(REFUSED["password"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit of memory")
@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_a_small_file_that_stands_for_gigabytes_is_refused(kind):
    packer = zlib.compressobj()
    first, again = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    stream = b"<</Filter/FlateDecode>>stream\n" + first + again * 2_000 + packer.flush() + b"\nendstream"
    bombs = {
        "pdf": re.sub(rb"(?s)<</Length.*endstream", lambda _: stream, READABLE["pdf"]),
        # Each paragraph opens every unclosed tag again.
        "html": "<html><p>" + "".join(f"<b id={number}>" for number in range(3_000)) + "<p>a" * 5_000,
    }
    with pytest.raises(Unreadable, match="512 MB of memory"):
        resume_text(bombs[kind])


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(READABLE)), st.integers(0, 600), st.binary(max_size=6), st.integers(0, 6))
def test_a_damaged_file_is_read_or_refused(kind, at, junk, cut):
    content = READABLE[kind]
    at %= len(content)
    with suppress(Unreadable):
        text = file_text(content[:at] + junk + content[at + cut :])
        assert text.encode()
        assert "\0" not in text


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["SKILLS", "Experience", "Nurse", "Head of", "a@b.co", "2020 - now", ",", " ", "\n", "•"]))
)
def test_any_text_gives_a_short_title_or_none(skills, pieces):
    with suppress(Unreadable):
        text = pasted_text(" ".join(pieces))
        skills(text)
        home_town(outline(text))
        assert len((titles.headline(outline(text), title_words()) or "").split()) < 10


def test_names_schools_streets_employers_and_hobbies_are_no_skills(skills):
    text = """Ruby Django
12 Java Street, Leeds | ruby@example.org
Experience
Accountant, Salesforce
Spring 2019 – 2022
Managed accounts payable
Education
Leeds School of Nursing
Hobbies
Photography, carpentry
Skills
Excel"""
    assert skills(text) == {"Accounts payable", "Microsoft Excel"}


@pytest.mark.parametrize("text", ["Python, Kubernetes", "Python Kubernetes", "Skills: Python and Kubernetes"])
def test_a_bare_list_is_not_taken_for_a_name(skills, text):
    assert skills(text) == {"Python", "Kubernetes"}


@pytest.mark.parametrize(
    ("top", "title", "town"),
    [
        ("Mary Baker\n4 Nurse Road, Dayton, OH 45402", None, "Dayton, Ohio"),
        ("Austin Cook, MD\nSenior Data Analyst at Quibblex", "Senior Data Analyst", None),
        ("Jo Example\nHead of Marketing | Berlin, Germany", "Head of Marketing", "Berlin, Germany"),
        ("Jo Example\nExperience\nQuibblex Software Engineer 2020 - 2022", "Software Engineer", None),
    ],
)
def test_only_a_title_and_a_town_are_picked_out(top, title, town):
    lines = outline(top)
    assert (titles.headline(lines, title_words()), home_town(lines)) == (title, town)


@pytest.mark.parametrize(
    "pair",
    [
        ("one-column-word-accountant.pdf", "word-accountant.docx"),
        ("one-column-chrome-richard-hendricks.pdf", "markdown-richard-hendricks.md"),
    ],
)
def test_one_resume_has_the_same_skills_in_each_format(shared, skills, pair):
    one, other = (skills(file_text((shared / "resumes" / name).read_bytes())) for name in pair)
    assert one == other
    assert len(one) > 5
