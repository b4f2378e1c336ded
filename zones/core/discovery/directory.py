"""Well-known employers to start from, tagged by industry and by home country."""

import csv
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from zones.core.capture.boards import Wanted, add_boards
from zones.core.capture.connectors import locate
from zones.core.capture.models import Board


class Employer(NamedTuple):
    company: str
    url: str
    industry: str
    country: str


class UnknownTag(ValueError):
    """No employer in the directory has it."""


@cache
def employers() -> tuple[Employer, ...]:
    """Those whose whole board comes in one request are first, since they fill a new instance fastest."""
    with Path(__file__).with_name("directory.csv").open(encoding="utf-8", newline="") as file:
        listed = [Employer(**row) for row in csv.DictReader(file)]
    return tuple(sorted(listed, key=lambda employer: not locate(employer.url)[0].whole_board))


def industries() -> dict[str, int]:
    return dict(sorted(Counter(employer.industry for employer in employers()).items()))


def countries() -> dict[str, int]:
    return dict(Counter(employer.country for employer in employers()).most_common())


def tags() -> dict[str, int]:
    """How many employers have each tag: industries, then countries."""
    return industries() | countries()


def tagged(wanted: Iterable[str]) -> list[Employer]:
    """The employers with any of these tags; all of them if there is none."""
    chosen = {"-".join(tag.lower().split()) for tag in wanted} - {""}
    if unknown := sorted(chosen - tags().keys()):
        raise UnknownTag(f"No employer is tagged {unknown[0]!r}. The tags are: {', '.join(tags())}.")
    return [employer for employer in employers() if not chosen or chosen & {employer.industry, employer.country}]


def add_starter_boards(tags: Iterable[str] = ()) -> list[Board]:
    """Add the boards of these employers, and return those that are new. Nothing is fetched here."""
    wanted = [Wanted(each.url, each.company, (each.industry, each.country)) for each in tagged(tags)]
    outcomes = (outcome for outcome in add_boards(wanted, rename=False) if isinstance(outcome, tuple))
    return [board for board, new in outcomes if new]
