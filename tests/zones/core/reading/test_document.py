import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zones.core.reading.document import read_document


def blocks(description, title=""):
    document = read_document(title, description)
    return [(block.kind, document.text[block.start : block.end]) for block in document.blocks]


def links(description):
    document = read_document("Cook", description)
    return [(document.text[link.start : link.end], link.url) for link in document.links]


PAGE = (
    "<h2>The job</h2><p>Cook &amp;\n serve.</p><p><b>You bring</b></p><ul><li><p>C++</p></li><li>Care</li></ul><p> </p>"
)


@pytest.mark.parametrize(
    "description",
    [
        PAGE,
        html.escape(PAGE),
        html.escape(html.escape(PAGE)),
        "## The job\n\nCook & serve\\.\n\n**You bring**\n\n* C\\+\\+\n* *Care*",
        "The job\n-------\r\nCook &amp; serve.\r\n__You bring__\r\n• C++\r\n-\r\nCare",
    ],
)
def test_every_format_gives_the_same_structure(description):
    assert blocks(description, " Cook\n") == [
        ("title", "Cook"),
        ("heading", "The job"),
        ("paragraph", "Cook & serve."),
        ("heading", "You bring"),
        ("item", "C++"),
        ("item", "Care"),
    ]


def test_scripts_styles_and_comments_leave_no_text():
    page = "<p onclick='a()'>Hi\x00<script>alert(1)</script><style>p{}</style><!-- note --><img src=x onerror=b()></p>"
    assert blocks(page) == [("paragraph", "Hi")]


def test_only_web_links_are_kept():
    assert links('<p><a href="https://a.example/x"> Apply </a> <a href="javascript:x()">here</a></p>') == [
        ("Apply", "https://a.example/x")
    ]
    assert links("[Apply](https://a.example/x\\_y), [no](data:x) or (http://b.example/z).") == [
        ("Apply", "https://a.example/x_y"),
        ("http://b.example/z", "http://b.example/z"),
    ]


def test_a_table_is_read_as_rows():
    rows = [("paragraph", "Zone | Pay"), ("paragraph", "A | $20")]
    assert blocks("<table><tr><th>Zone</th><th>Pay</th></tr><tr><td><p>A</p></td><td>$20</td></tr></table>") == rows
    assert blocks("| Zone | Pay |\n|---|---|\n| A | $20 |") == rows


@pytest.mark.parametrize(
    "text",
    [
        "Use List<String> where a < b and b > c.",
        "Know <div> and <p> tags? R&D&copy, 2 * 3 * 4, snake_case_name, __init__ and C:\\Users.",
        "We use JavaScript, PostgreSQL, ASP.NET, Node.JS, iPhone and macOS, as McKinsey does.",
        "You know useEffect, gRPC and openSUSE.",
        "-5 degrees is usual.",
    ],
)
def test_plain_text_stays_as_it_is(text):
    assert read_document("", text).text == text


def test_lost_line_breaks_are_restored_without_splitting_names():
    text = (
        "Requirements:Degree in a related fieldCPA certificationExperience with JavaScript and PostgreSQL"
        "Knowledge of iPhone apps.Worked at McKinsey3+ years in audit"
    )
    assert read_document("", text).text.split("\n") == [
        "Requirements:",
        "Degree in a related field",
        "CPA certification",
        "Experience with JavaScript and PostgreSQL",
        "Knowledge of iPhone apps.",
        "Worked at McKinsey",
        "3+ years in audit",
    ]


def test_lines_under_a_heading_are_a_list_and_a_wrapped_sentence_is_one_line():
    wrapped = "We are a small bakery by the harbour and we have been baking our\nbread here for a long time."
    assert [kind for kind, _ in blocks(wrapped + "\nDuties:\nBake\nSell\nSweep")] == [
        "paragraph",
        "heading",
        *["item"] * 3,
    ]


def test_deep_nesting_loses_no_text():
    assert blocks("<div><b>" * 20_000 + "<p>Deep inside.</p>") == [("paragraph", "Deep inside.")]


PIECES = [
    *[
        "<p>",
        "</p>",
        "<li>",
        "<b>",
        "</b>",
        "<h1>",
        "<br>",
        "<tr><td>",
        "<script>",
        "&lt;",
        "&#1;",
        "&#5;",
        "&#6;",
        "&#8238;",
        "&#10;",
        "&amp;",
        "**",
        "*",
        "_",
        "\\",
        "[",
        "](",
        ")",
        "|",
        "#",
        "•",
    ],
    *['<a href="https://a.example">', '<a href="javascript:x">', "</a>", "https://b.example/x", " ", "\n", "Word"],
]


@settings(max_examples=400, deadline=None, derandomize=True)
@given(st.text(max_size=8), st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join))
def test_any_input_gives_a_sound_document(title, description):
    document = read_document(title, description)
    lines = [document.text[block.start : block.end] for block in document.blocks]
    assert "\n".join(lines) == document.text
    assert all(line and line == line.strip() and min(line) >= " " and "\u202e" not in line for line in lines)
    end = 0
    for link in document.links:
        assert link.url.lower().startswith(("http://", "https://"))
        assert end <= link.start < link.end
        assert any(block.start <= link.start and link.end <= block.end for block in document.blocks)
        end = link.end
