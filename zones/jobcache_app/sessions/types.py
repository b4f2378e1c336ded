"""Saved views and frozen copies, as the API holds them."""

from datetime import datetime
from typing import Annotated, Any

from msgspec import Meta, Struct

from seam.messages.market import Benchmark, CompanyFigures
from seam.messages.search import Provenance, Results

MAX_NAME = 200
MAX_ADDRESS = 8_000

Name = Annotated[str, Meta(max_length=MAX_NAME)]


class NewView(Struct, forbid_unknown_fields=True):
    """`address` is that of a search, a market page, a company or a benchmark, such as /market/pay?country=DE."""

    address: Annotated[str, Meta(max_length=MAX_ADDRESS)]
    name: Name = ""


class ViewName(Struct, forbid_unknown_fields=True):
    name: Name


class Freezing(Struct, forbid_unknown_fields=True):
    """The result of an earlier look at the view. Without one, the view is looked at again."""

    result_id: Annotated[str, Meta(max_length=64)] = ""


class SavedView(Struct):
    id: int
    name: str
    description: str
    address: str
    saved_at: datetime


class FrozenCopy(Struct):
    """`shared_at` is the path at which anyone can read it, for as long as it is shared."""

    result_id: str
    name: str
    description: str
    address: str
    frozen_at: datetime
    shared_at: str | None


class ObserverSession(Struct):
    views: list[SavedView]
    copies: list[FrozenCopy]


class StoredFigure(Struct, frozen=True):
    """`figure` is what /api/v1/market/`name` answered to `parameters`. `about` is its selection, in words."""

    name: str
    parameters: list[tuple[str, str]]
    about: str
    figure: dict[str, Any]


class ViewResult(Struct, kw_only=True):
    """What a view showed `at` a time: one of its last four fields. With `degraded`, it stands in for a failed look."""

    result_id: str
    description: str
    address: str
    at: datetime
    degraded: bool = False
    corpus: int
    provenance: Provenance | None = None
    search: Results | None = None
    figures: list[StoredFigure] = []
    company: CompanyFigures | None = None
    benchmark: Benchmark | None = None
