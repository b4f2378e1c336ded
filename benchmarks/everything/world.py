"""What recipes draw their inputs from. The same recipe draws the same on every run."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count
from random import Random
from urllib.parse import parse_qs

import httpx
import numpy as np
from django.utils import timezone

from benchmarks.everything.calls import Call, NotTimed, send
from benchmarks.everything.people import Observer, Seeker
from seam.messages.roles import RoleCard
from zones.core.console.operations import issue_sign_in_token
from zones.core.lanes.operations import Round
from zones.core.search.scope import current_index

FOUND_BY_ALERTS = 500
SAVED_VIEWS = 50


class World:
    """`searches` are query strings. Reads use `seeker` and `observer`, and writes use the spare ones."""

    seeker: Seeker
    observer: Observer

    def __init__(self, http: httpx.Client, searches: Sequence[str], prefixes: Sequence[str]) -> None:
        self.http, self.searches, self.prefixes = http, searches, prefixes
        self.index = current_index()
        self._open = np.flatnonzero(self.index.open)
        self._numbers = count(1)
        self.begin("")

    def populate(self, jobs: int) -> None:
        live = np.flatnonzero(self.index.live).tolist()
        rows = Random(0).sample(live, min(jobs + min(jobs, FOUND_BY_ALERTS), len(live)))
        self.seeker, self.observer = Seeker.new(self.http), Observer.new(self.http)
        self.seeker.fill(self.index.role_ids(np.array(rows)), self.searches, jobs)
        self.observer.fill(self.searches, min(jobs, SAVED_VIEWS))

    def begin(self, recipe: str) -> None:
        self._random = Random(recipe)
        self.turn = self.turns_needed = 0

    def any[T](self, options: Sequence[T]) -> T:
        if not options:
            raise NotTimed("there is nothing to ask for.")
        return self._random.choice(options)

    def each[T](self, options: Sequence[T]) -> T:
        """The next of these. The recipe is repeated until all have been timed."""
        self.turns_needed = len(options)
        return options[self.turn % len(options)] if options else self.any(options)

    def number(self) -> int:
        """One that this run has not used."""
        return next(self._numbers)

    def role(self) -> RoleCard:
        """Any open one, so large employers come up often."""
        return self.index.card(int(self._open[self._random.randrange(len(self._open))]))

    def skill(self) -> str:
        return self.any([skill.id for skill in self.role().skills] or ["python"])

    def search(self) -> dict[str, list[str]]:
        return parse_qs(self.any(self.searches))

    def selection(self) -> dict[str, list[str]]:
        """For a market figure. Every third is of all roles, which is the dearest."""
        return self.search() if self.turn % 3 != 1 else {}

    @cached_property
    def export(self) -> bytes:
        return self.seeker.send("GET", "export").content

    @cached_property
    def spreadsheet(self) -> bytes:
        return self.seeker.send("GET", "tracker/export").content

    def copy_of_seeker(self) -> Seeker:
        """Its facts are worked off here, so that no worker does that while something is timed."""
        copy = Seeker.new(self.http, self.export)
        Round().run()
        return copy

    @cached_property
    def spare(self) -> Seeker:
        return self.copy_of_seeker()

    @cached_property
    def spare_observer(self) -> Observer:
        return Observer.new(self.http)

    @cached_property
    def operator(self) -> dict[str, str]:
        response, _ = send(self.http, Call("GET", f"/admin/sign-in/{self.sign_in_token()}", statuses=(302,)))
        return {"Cookie": f"operator={response.cookies['operator']}"}

    def sign_in_token(self) -> str:
        return issue_sign_in_token(now=timezone.now())
