from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seam.tables import UnreadableFile
from zones.core.discovery.names import is_same_employer, slugs
from zones.core.discovery.targets import BadTarget, Target, in_file, typed

LEVER = "https://jobs.lever.co/kettle"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"Company;Board URL;Industry\nKettle Careers;{LEVER};Food & Drink", Target("Kettle", LEVER, ("food-drink",))),
        ("company,platform,token\nKettle,Lever,kettle", Target("Kettle", LEVER)),
        ("Website,Notes\nwww.kettle.example/?utm_source=a,x", Target("", "https://www.kettle.example/")),
        ("employer\n<b>Fig &amp; Fern</b>\0", Target("Fig & Fern")),
        ("Fig & Fern\n", Target("Fig & Fern")),
    ],
)
def test_a_file_names_employers_in_many_ways(content, expected):
    assert in_file(BytesIO(content.encode()), "a.csv") == ([expected], [])


def test_a_bad_row_is_named_and_costs_no_other():
    targets, refused = in_file(BytesIO(b"company,url\nFig,javascript:x\nKettle,"), "a.csv")
    assert (targets, [row.where for row in refused]) == ([Target("Kettle")], ["line 2"])
    with pytest.raises(UnreadableFile):
        in_file(BytesIO(b"colour,size\nred,3"), "a.csv")


@given(st.text() | st.text().map("https://a.example/{}".format))
def test_any_text_is_a_target_or_is_refused(text):
    try:
        target = typed(text)
    except BadTarget:
        return
    assert "\0" not in target.name + target.address
    assert all(slug.isascii() and "/" not in slug for slug in slugs(target.name, target.address))


@pytest.mark.parametrize(
    ("stated", "same"),
    [
        ("Blue Kettle, Inc.", True),
        ("Careers at BlueKettle", True),
        ("Blue Kettle Group", True),
        ("Blue Kettle Vets", False),
    ],
)
def test_a_name_is_compared_without_its_trimmings(stated, same):
    assert is_same_employer(stated, "Blue Kettle", "") == is_same_employer(stated, "", "jobs.blue-kettle.co.uk") == same
