import pytest

from zones.core.capture.urls import url_hash

PAGE = "https://inn.example/careers"


@pytest.mark.parametrize("form", ["?ref=JOB{}", "#/jobs/{}", "#job={}", "?gh_jid={}"])
def test_jobs_on_one_page_have_different_addresses(form):
    assert url_hash(PAGE + form.format(1)) != url_hash(PAGE + form.format(2))


@pytest.mark.parametrize("extra", ["?ref=newsletter", "#apply", "/?utm_source=feed2", "/apply"])
def test_tracking_and_anchors_leave_an_address_the_same(extra):
    assert url_hash(PAGE + extra) == url_hash(PAGE)
