"""A reading in the shape that `jobcache analyze` prints."""

from msgspec.structs import asdict

from zones.core.reading.types import Reading


def report(reading: Reading) -> dict[str, object]:
    text = reading.document.text
    return {
        "text": text,
        "skills": [
            {**asdict(mention), "text": text[mention.start : mention.end]} for mention in reading.skills.mentions
        ],
        **asdict(reading.places),
        **asdict(reading.dates),
        **asdict(reading.facts),
        "evidence": [*reading.places.evidence, *reading.dates.evidence, *reading.facts.evidence],
    }
