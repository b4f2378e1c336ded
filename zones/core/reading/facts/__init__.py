"""The facts that seekers filter on, each with the words that it came from."""

from collections.abc import Sequence

from seam.messages.document import Document
from seam.messages.vocabulary import Evidence, Place
from zones.core.reading.facts import clearance, employment, seniority, sponsorship, years
from zones.core.reading.facts.language import read_language
from zones.core.reading.facts.occupation import occupation_of, read_occupation
from zones.core.reading.facts.pay import read_pay
from zones.core.reading.facts.scan import Found, Text
from zones.core.reading.facts.seniority import seniority_of
from zones.core.reading.types import Facts, RawAd

__all__ = ["VERSION", "occupation_of", "read_facts", "seniority_of"]

VERSION = 2


def read_facts(raw: RawAd, document: Document, places: Sequence[Place]) -> Facts:
    text = Text(document)
    evidence: list[Evidence] = []

    def stated[T](fact: str, found: Found[T] | None) -> T | None:
        if found is None:
            return None
        evidence.append(Evidence(fact, found.source, found.words))
        return found.value

    return Facts(
        pay=stated("pay", read_pay(raw, text, places)),
        seniority=stated("seniority", seniority.read_seniority(raw, text)),
        min_years=stated("min_years", years.read_years(text)),
        employment=stated("employment", employment.read_employment(raw, text)),
        sponsorship=stated("sponsorship", sponsorship.read_sponsorship(text)),
        clearance=stated("clearance", clearance.read_clearance(text)),
        language=stated("language", read_language(text)),
        occupation=stated("occupation", read_occupation(raw, text)),
        evidence=tuple(evidence),
    )
