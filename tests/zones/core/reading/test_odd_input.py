"""Long runs of what the parsers look for, in the text and in every field."""

from datetime import UTC, datetime

import msgspec
from hypothesis import example, given, settings
from hypothesis import strategies as st

from zones.core.reading.dates import read_dates
from zones.core.reading.document import read_document
from zones.core.reading.facts import read_facts
from zones.core.reading.fingerprint import decode, fingerprint
from zones.core.reading.places import read_places
from zones.core.reading.types import RawAd

PIECES = [
    *"1 0 , . - / ( ) [ ] ]( * ** _ \\ | < & $ € k 万 年 İ é aB U.S. • 😀".split(" "),  # noqa: SIM905
    *(" ", "\t", "\n", "\xa0", "\u200b", "<b>", "<li>", "<div>", "<table><tr><td>", '<a href="https://a.example">'),
    *("&#1;", "Salary: ", "/hour", "5+ years ", "Location: ", "Paris, ", "CA;", "remote in ", "days ago ", "March "),
]
FIELDS = ("title", "location", "country", "workplace", "published_at", "expires_at", "salary_text", "salary_period")
phrases = st.lists(st.sampled_from(PIECES), max_size=3).map("".join)
runs = st.builds(lambda lead, run, times: lead + run * times, phrases, phrases, st.sampled_from([1, 2, 30, 2_500]))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(runs, runs)
@example("<div>" * 20_000 + "Salary: $90,000", "")
@example("1" * 100_000, "9" * 5_000)
def test_any_run_gives_a_reading_that_can_be_stored(description, field):
    raw = RawAd(description=description, **dict.fromkeys(FIELDS, field))
    document = read_document(raw.title, raw.description)
    where = read_places(raw, document, {})
    facts = read_facts(raw, document, where.places)
    for part in (document, where, facts, read_dates(raw, datetime(2026, 3, 31, tzinfo=UTC))):
        assert msgspec.json.decode(msgspec.json.encode(part), type=type(part)) == part
    assert facts.pay is None or 0 <= facts.pay.min <= facts.pay.max
    assert decode(fingerprint(document)).length <= len(document.text.encode())


def test_half_a_character_in_the_salary_field_leaves_the_pay_readable():
    raw = RawAd(salary_text="\ud83d $25 an hour")
    assert read_facts(raw, read_document("", ""), []).pay.max == 25
