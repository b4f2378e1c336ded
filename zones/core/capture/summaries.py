"""What an import or a capture did, in words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.template.defaultfilters import pluralize

from zones.core.capture.intake import Tally
from zones.core.capture.models import Run


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


def changes(tally: Tally) -> str:
    """Such as "12 ads (10 new, 2 unchanged)"."""
    repeats = tally.new + tally.changed + tally.unchanged - len(tally.keys)
    counts = {"new": tally.new, "changed": tally.changed, "unchanged": tally.unchanged - repeats}
    left_out = f", {counted(repeats, 'repeated row')} left out" if repeats else ""
    return counted(len(tally.keys), "ad") + _in_brackets(counts) + left_out


def outcome(run: Run) -> str:
    if run.state == Run.State.RUNNING:
        return f"running, at {run.done:,} of {counted(run.total, 'posting')}."
    if run.state == Run.State.FAILED:
        return f"failed. {run.problem}" + (f" {counted(run.closed, 'ad')} closed." if run.closed else "")
    return f"{'partial, ' * (run.state == Run.State.PARTIAL)}{_ads([run])}. {run.problem}".strip()


def overall(runs: Sequence[Run], boards: int) -> str:
    states = Counter(run.state for run in runs)
    read = len(runs) - states[Run.State.FAILED]
    by_state = _in_brackets({str(state): states[state] for state in Run.State})
    return f"Captured {read:,} of {counted(boards, 'board')}{by_state}: {_ads(runs)}."


def _ads(runs: Sequence[Run]) -> str:
    total, new, changed, closed = (sum(getattr(run, n) for run in runs) for n in ("total", "new", "changed", "closed"))
    counts = _in_brackets({"new": new, "changed": changed})
    return counted(total, "ad") + counts + (f", {closed:,} closed" if closed else "")


def _in_brackets(counts: Mapping[str, int]) -> str:
    parts = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    return f" ({parts})" if parts else ""
