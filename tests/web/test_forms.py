from datetime import date, time

import pytest

from seam.messages.base import Invalid
from web.forms import from_form
from zones.careervector.tracker.types import JobQuery, NewJob, NewReminder


def test_a_form_becomes_typed_values():
    typed = {"on": "2031-05-26", "time": "14:30", "text": "Ring\r\nback", "action": "remind"}
    assert from_form(typed, NewReminder) == NewReminder(date(2031, 5, 26), "Ring\nback", time(14, 30))
    assert from_form({"title": "", "stage": "", "on": ""}, NewJob) == NewJob(title="", stage=None, on=None)


@pytest.mark.parametrize(
    ("typed", "type_", "words"),
    [
        ({}, NewReminder, "The day is missing."),
        ({"on": ""}, NewReminder, "The day is missing."),
        ({"on": "soon"}, NewReminder, "The day must be a date, such as 2031-05-26."),
        ({"title": "x" * 501}, NewJob, "The title has 501 characters, and the limit is 500."),
        ({"role_id": "?"}, NewJob, "The role is not valid."),
        ({"sort": "luck"}, JobQuery, "The sort must be one of applied, company, match, pay, recent, title."),
    ],
)
def test_a_refusal_names_the_field_in_words(typed, type_, words):
    with pytest.raises(Invalid) as refusal:
        from_form(typed, type_)
    assert str(refusal.value) == words
