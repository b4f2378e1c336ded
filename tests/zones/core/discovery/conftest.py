import pytest

from tests.support.simulator import simulator  # noqa: F401
from zones.core.capture import pacing
from zones.core.capture.connectors.base import RateLimit


@pytest.fixture(autouse=True)
def unpaced(monkeypatch):
    monkeypatch.setattr(pacing, "rate_limit_for", lambda _: RateLimit("discovery tests", 10_000, 100))
