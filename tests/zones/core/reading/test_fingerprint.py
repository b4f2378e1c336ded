from hypothesis import given
from hypothesis import strategies as st

from tests.support.roles import JOBS, html, markdown
from zones.core.reading.document import read_document
from zones.core.reading.fingerprint import decode, fingerprint


def of(description, title="Engineer"):
    return decode(fingerprint(read_document(title, description)))


def test_markup_title_and_typography_leave_the_fingerprint_alone():
    assert of(html(JOBS["billing"])) == of(markdown(JOBS["billing"]).replace("'", "’"), title="Another title")


def test_two_jobs_of_one_employer_share_only_the_stock_part():
    billing, sensors = of(html(JOBS["billing"])), of(html(JOBS["sensors"]))
    assert billing.stock == sensors.stock != b""
    assert billing.job != sensors.job


def test_a_huge_ad_has_a_small_fingerprint():
    assert len(of(" ".join(map(str, range(30_000)))).job) < 8_000


@given(st.text())
def test_any_text_has_whole_samples(text):
    found = of(text)
    assert len(found.job) % 2 == len(found.stock) % 2 == 0
    assert len(found.job) + len(found.stock) <= 2 * found.length
