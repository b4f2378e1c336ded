"""What an import or a capture did, in words."""

from django.template.defaultfilters import pluralize

from zones.core.capture.intake import Tally


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def changes(tally: Tally, closed: int = 0) -> str:
    """Such as "12 ads (10 new, 2 unchanged)"."""
    repeats = tally.new + tally.changed + tally.unchanged - len(tally.keys)
    counts = {"new": tally.new, "changed": tally.changed, "unchanged": tally.unchanged - repeats}
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    return (
        counted(len(tally.keys), "ad")
        + (f" ({parts})" if parts else "")
        + (f", {counted(repeats, 'repeated row')} left out" if repeats else "")
        + (f", {closed:,} closed" if closed else "")
    )
