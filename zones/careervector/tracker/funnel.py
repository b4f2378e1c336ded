"""How far applications got."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from statistics import median

from zones.careervector.tracker.stages import ENDS, PATH, day_of, has_applied, status_of
from zones.careervector.tracker.types import Funnel, FunnelStage, ResumeResult, Step, Week

WEEKS = 8


def funnel_of(jobs: Iterable[tuple[list[Step], str]], today: date) -> Funnel:
    """Each job is its steps, and the name of the résumé that was sent."""
    sent = [(steps, resume) for steps, resume in jobs if has_applied(steps)]
    applications = [steps for steps, _ in sent]
    statuses = Counter(map(status_of, applications))
    used = Counter(resume for _, resume in sent if resume)
    progressed = Counter(resume for steps, resume in sent if _furthest(steps))
    return Funnel(
        stages=[_stage(applications, rank) for rank in range(len(PATH))],
        waiting=statuses["applied"],
        replied=sum(bool(_furthest(steps)) or status_of(steps) == "rejected" for steps in applications),
        ended={end: statuses[end] for end in ENDS},
        weeks=_weeks(applications, today),
        resumes=[ResumeResult(resume, count, progressed[resume]) for resume, count in used.most_common()],
    )


def _furthest(steps: list[Step]) -> int:
    return max((PATH.index(step.stage) for step in steps if step.stage in PATH), default=0)


def _stage(applications: list[list[Step]], rank: int) -> FunnelStage:
    reached = [steps for steps in applications if _furthest(steps) >= rank]
    spans = ((day_of(steps, "applied"), day_of(steps, PATH[rank])) for steps in reached)
    days = [(end - start).days for start, end in spans if rank and start and end and start <= end]
    percent = round(100 * len(reached) / len(applications)) if applications else None
    return FunnelStage(PATH[rank], len(reached), percent, median(days) if days else None)


def _weeks(applications: list[list[Step]], today: date) -> list[Week]:
    counts = Counter(_monday(day) for steps in applications if (day := day_of(steps, "applied")))
    mondays = (_monday(today) - timedelta(weeks=back) for back in reversed(range(WEEKS)))
    return [Week(monday, counts[monday]) for monday in mondays]


def _monday(day: date) -> date:
    return day - timedelta(days=day.weekday())
