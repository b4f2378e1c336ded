"""What is asked of one size, what it answers, and the table of all sizes."""

import re
from collections import Counter, defaultdict

from msgspec import Struct

from benchmarks.timing import Timed, print_table

ALLOWED = 300.0  # milliseconds, for a request
SLACK = 2  # times more that one statement may be sent


class Plan(Struct):
    data: str
    size: int
    jobs: int
    only: list[str]
    repeats: int  # with none, nothing is timed
    counts: bool
    meaning: bool
    cpu: bool = False

    def wants(self, name: str) -> bool:
        return not self.only or any(text.lower() in name.lower() for text in self.only)


class Queries(Struct):
    statements: dict[str, int]  # how often each was sent

    @classmethod
    def of(cls, sent: list[str]) -> Queries:
        """Statements that differ only in the length of a list, or in a savepoint's name, are one."""
        return cls(Counter(re.sub(r'\(%s.*|"s\d+_x\d+"', "…", statement, flags=re.DOTALL) for statement in sent))

    @property
    def total(self) -> int:
        return sum(self.statements.values())

    def grown_from(self, few: Queries) -> str:
        """The statement whose count has grown most, if any has."""
        more = Counter(self.statements) - Counter(few.statements)
        return next((re.sub(r"SELECT .*? FROM", "SELECT … FROM", s) for s, n in more.most_common(1) if n > SLACK), "")


class Row(Struct):
    name: str
    allowed: float = ALLOWED
    milliseconds: list[float] = []
    slowest: str = ""  # the input that took longest
    queries: Queries | None = None
    error: str = ""
    not_timed: str = ""  # why

    @property
    def timed(self) -> Timed:
        return Timed(self.milliseconds, [])

    @property
    def excess(self) -> float:
        return self.timed.p95 / self.allowed if self.milliseconds else 0


def show(timed: dict[int, list[Row]], small: list[Row], *, cpu: bool) -> bool:
    """Errors come first, then growing counts, then the p95 as a share of what is allowed. True if there is no error."""
    few = {row.name: row for row in small}
    by_name: dict[str, dict[int, Row]] = defaultdict(dict)
    for size, rows in timed.items():
        for row in rows:
            by_name[row.name][size] = row
    ranked, left_out = [], defaultdict(list)
    for name, found in by_name.items():
        rows = [found.get(size, Row(name)) for size in timed]
        if all(row.not_timed for row in rows):
            left_out[rows[0].not_timed].append(f"`{name}`")
        else:
            ranked.append(_line(rows, few.get(name, Row(name))))
    ranked.sort(reverse=True)
    blanks = [""] * (2 * len(timed) + 1)
    lines = [cells for _, cells in ranked]
    lines += [[", ".join(names), *blanks, f"Not timed: {reason}"] for reason, names in left_out.items()]
    heads = [f"{size:,}: {figure}" for size in timed for figure in ("median", "p95")]
    title = f"Everything, in milliseconds{' of CPU' * cpu}, worst first"
    print_table(title, ["what", *heads, "queries: few, many rows", "note"], lines)
    return not any(failed for (failed, *_), _ in ranked)


def _line(rows: list[Row], few: Row) -> tuple[tuple[bool, bool, float], list[str]]:
    worst, many = max(rows, key=lambda row: row.excess), rows[-1].queries
    errors = [row.error for row in (*rows, few) if row.error]
    growing = many.grown_from(few.queries) if many and few.queries else ""
    notes = [f"**Error:** {error}" for error in errors[:1]] + [f"**Grows:** `{growing[:90]}`"] * bool(growing)
    if worst.excess > 1:
        notes.append(f"**Over {worst.allowed:,.0f}.**" + f" Slowest: `{worst.slowest}`" * bool(worst.slowest))
    notes += [f"Not timed: {row.not_timed}" for row in rows if row.not_timed][:1]
    figures = [
        f"{getattr(row.timed, figure):,.0f}" if row.milliseconds else "" for row in rows for figure in ("median", "p95")
    ]
    counts = f"{few.queries.total if few.queries else '?'}, {many.total}" if many else ""
    note = " ".join(" ".join(notes).replace("|", "/").split())
    return (bool(errors), bool(growing), worst.excess), [f"`{worst.name}`", *figures, counts, note]
