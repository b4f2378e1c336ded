from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from seam.messages.document import Block, Document, Link, Mention
from seam.messages.vocabulary import Pay, Place
from web import labels
from web.roles.text import ad_html


def mention(start, end, name="SQL", required=True):
    return Mention(name.lower(), name, "tool", start, end, required)


def test_an_ad_keeps_its_structure_with_skills_marked_inside_links():
    document = Document(
        "Analyst\nYou know\nSQL well\nSome Excel",
        (Block("title", 0, 7), Block("heading", 8, 16), Block("item", 17, 25), Block("item", 26, 36)),
        (Link("https://example.org/?a=1&b=2", 17, 25),),
    )
    page = LexborHTMLParser(ad_html(document, [mention(17, 20), mention(31, 36, "Excel", False)], have={"Excel"}))
    assert page.css_first("h3").text() == "You know"
    assert [item.text() for item in page.css("ul > li")] == ["SQL well", "Some Excel"]
    assert page.css_first("a > mark.required").text() == "SQL"
    assert page.css_first("a").attributes["href"] == "https://example.org/?a=1&b=2"
    assert page.css_first("mark.preferred.have").text() == "Excel"


def test_only_web_addresses_become_links():
    document = Document("Apply", (Block("paragraph", 0, 5),), (Link("javascript:alert(1)", 0, 5),))
    assert ad_html(document, []) == "<p>Apply</p>"


SPANS = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=6)


@given(st.text("ab <>&\"'/😀", min_size=1, max_size=40), SPANS, SPANS)
def test_no_text_is_lost_or_becomes_markup_however_spans_overlap(text, marks, links):
    document = Document(
        text, (Block("paragraph", 0, len(text)),), tuple(Link(f"https://example.org/{text}", *span) for span in links)
    )
    paragraph = LexborHTMLParser(ad_html(document, [mention(*span, name=text) for span in marks])).css_first("p")
    assert paragraph.text() == text
    assert {node.tag for node in paragraph.traverse()} <= {"p", "a", "mark"}


@pytest.mark.parametrize(
    ("pay", "words"),
    [
        (Pay(90_000, 155_000, "USD", "year"), "$90,000–$155,000 a year"),
        (Pay(19.5, 24, "GBP", "hour"), "£19.50–£24.00 an hour"),
        (Pay(70_000, 70_000, "CAD", "year"), "CA$70,000 a year"),
        (Pay(9_000, 9_000, "CHF", "month"), "CHF\xa09,000 a month"),
        (Pay(150, 150, None, None), "150"),
    ],
)
def test_pay_is_shown_as_stated(pay, words):
    assert labels.pay_label(pay) == words


def test_places_and_ages_read_as_people_say_them():
    assert labels.place_label(Place("US", "Texas", "Austin")) == "Austin, Texas"
    assert labels.place_label(Place("DE", "Bavaria", "Munich")) == "Munich, Germany"
    ages = [labels.age_label(date(2026, month, day), date(2026, 6, 10)) for month, day in ((6, 9), (6, 1), (1, 5))]
    assert ages == ["Yesterday", "9 days ago", "5 Jan 2026"]
