import pytest

from seam.messages.vocabulary import Place
from zones.core.reading.document import read_document
from zones.core.reading.facts import read_facts
from zones.core.reading.types import RawAd


@pytest.fixture(scope="session")
def read():
    def facts(description="", country=None, city=None, **fields):
        raw = RawAd(description=description, **fields)
        places = [Place(country, city=city)] if country else []
        return read_facts(raw, read_document(raw.title, description), places)

    return facts
