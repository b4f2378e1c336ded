"""A search as URL parameters, both ways. Pages, the API, CSV and feeds all read them here."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import Any, get_args
from urllib.parse import urlencode

from django.http import QueryDict

from seam.messages.base import Invalid
from seam.messages.search import (
    MAX_LIMIT,
    MAX_NEAR,
    MAX_OFFSET,
    MAX_QUERY_LENGTH,
    Abilities,
    ChoiceFacet,
    FacetName,
    FilterName,
    Filters,
    Near,
    Search,
    Sort,
)
from web.labels import VALUES, countries

CHOICES: tuple[ChoiceFacet, ...] = get_args(ChoiceFacet)
FACETS: tuple[FacetName, ...] = tuple(name for group in get_args(FacetName) for name in get_args(group))
OPTIONS: dict[str, Collection[str]] = {
    **VALUES,
    "sort": get_args(Sort),
    "status": ("open", "closed", "all"),
    "keep_unstated": get_args(FilterName),
    "facets": (*FACETS, "none"),
}
RANGES = {
    "km": (1, 20_000),
    "max_years": (0, 60),
    "max_age_days": (0, 36_500),
    "min_pay": (0, 10**12),
    "facet_size": (1, 500),
    "limit": (0, MAX_LIMIT),
    "offset": (0, MAX_OFFSET),
    "page": (1, MAX_OFFSET),
}
MAX_TERM_LENGTH = 200
MAX_TERMS = 1_000
MAX_PHRASES = 100

_FORMS = {
    "language": (re.compile(r"[a-z]{2,3}"), "a language code such as de"),
    "pay_currency": (re.compile(r"[A-Z]{3}"), "a currency code such as EUR"),
}
_REGION_ID = re.compile(r"[A-Za-z]{2}[.-][A-Za-z0-9]{1,8}")
_NUMBER = re.compile(r"([0-9]{1,15}|[0-9]{1,3}(?:[, ][0-9]{3}){1,4})(k?)", re.IGNORECASE)
_FLAGS = {"1": True, "true": True, "yes": True, "on": True, "0": False, "false": False, "no": False, "off": False}
_SYNONYMS = {"on_site": "onsite", "true": "yes", "false": "no"}


class BadParameter(Invalid):
    def __init__(self, name: str, problem: str) -> None:
        super().__init__(f"{name} {problem}.")
        self.name = name


class Parameters:
    """Typed values from a query string or a JSON object. An empty value counts as none."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._values: dict[str, list[str]] = {}
        self._read: set[str] = set()
        for name, values in given.lists() if isinstance(given, QueryDict) else given.items():
            texts = (_as_text(name, value) for value in (values if isinstance(values, list) else [values]))
            self._values.setdefault(name.lower(), []).extend(filter(None, texts))

    def texts(self, name: str, *, split: bool = False, longest: int = MAX_TERM_LENGTH) -> list[str]:
        self._read.add(name)
        values = self._values.get(name)
        if not values:
            return []
        if split:
            values = [part.strip() for value in values for part in value.split(",") if part.strip()]
        if len(values) > MAX_TERMS:
            raise BadParameter(name, f"takes at most {MAX_TERMS:,} values")
        if any(len(value) > longest for value in values):
            raise BadParameter(name, f"can be at most {longest:,} characters long")
        return values

    def text(self, name: str, *, longest: int = MAX_TERM_LENGTH) -> str:
        values = set(self.texts(name, longest=longest))
        if len(values) > 1:
            raise BadParameter(name, "takes one value")
        return values.pop() if values else ""

    def number(self, name: str, bounds: tuple[int, int] | None = None) -> int | None:
        if not (text := self.text(name)):
            return None
        low, high = bounds or RANGES[name]
        if match := _NUMBER.fullmatch(text):
            number = int(re.sub("[, ]", "", match[1])) * (1_000 if match[2] else 1)
            if low <= number <= high:
                return number
        raise BadParameter(name, f"must be a whole number from {low:,} to {high:,}")

    def flag(self, name: str) -> bool:
        flag = _FLAGS.get(self.text(name).lower() or "false")
        if flag is None:
            raise BadParameter(name, "must be true or false")
        return flag

    def option(self, name: str, default: str) -> Any:
        return _normalised(name, name, self.text(name) or default)

    def options(self, name: str, kind: str | None = None) -> tuple[Any, ...]:
        """Sorted, so that equal searches have one key. Names may hold commas, so only codes are split on them."""
        kind = kind or name
        values = self.texts(name, split=kind not in ("region", "city", "skill", "company", "dataset"))
        return tuple(sorted({_normalised(name, kind, value) for value in values})) if values else ()

    def refuse_unknown(self) -> None:
        """A misspelt filter that was ignored would look like a right answer."""
        for name in self._values.keys() - self._read - {"_", "format"}:
            raise BadParameter(name[:MAX_TERM_LENGTH], "is not a parameter of this route")


def _as_text(name: str, value: object) -> str:
    if isinstance(value, dict | list):
        raise BadParameter(name, "must be a text, a number, true or false, or a list of those")
    return "" if value is None else str(value).replace("\0", " ").strip()


@cache
def _country_codes() -> dict[str, str]:
    codes = {code: code for code in countries()} | {name.upper(): code for code, name in countries().items()}
    return codes | {"UK": "GB", "USA": "US"}


def country_code(code_or_name: str) -> str | None:
    return _country_codes().get(code_or_name.upper())


def _normalised(name: str, kind: str, value: str) -> str:
    if kind == "country":
        if code := country_code(value):
            return code
        raise BadParameter(name, f"must be a country's code or name, such as DE or Germany, not “{value}”")
    if kind in OPTIONS:
        option = value.lower().replace("-", "_").replace(" ", "_")
        option = _SYNONYMS.get(option, option)
        if option not in OPTIONS[kind]:
            raise BadParameter(name, f"must be one of {', '.join(OPTIONS[kind])}, not “{value}”")
        return option
    if kind in _FORMS:
        pattern, wanted = _FORMS[kind]
        code = value.lower() if kind == "language" else value.upper()
        if not pattern.fullmatch(code):
            raise BadParameter(name, f"must be {wanted}, not “{value}”")
        return code
    return value.upper().replace("-", ".") if kind == "region" and _REGION_ID.fullmatch(value) else value


def read_filters(given: Parameters) -> Filters:
    places, km, or_remote = tuple(dict.fromkeys(given.texts("near"))), given.number("km"), given.flag("or_remote")
    if len(places) > MAX_NEAR:
        raise BadParameter("near", f"takes at most {MAX_NEAR} places")
    return Filters(
        include={facet: values for facet in CHOICES if (values := given.options(facet))},
        exclude={facet: values for facet in CHOICES if (values := given.options(f"not_{facet}", facet))},
        any_skill=given.flag("any_skill"),
        near=Near(places[0], km or Near("").km, or_remote, places[1:]) if places else None,
        max_years=given.number("max_years"),
        max_age_days=given.number("max_age_days"),
        min_pay=given.number("min_pay"),
        pay_currency=given.option("pay_currency", "USD"),
        keep_unstated=given.options("keep_unstated"),
        status=given.option("status", "open"),
    )


def read_search(given: Parameters) -> Search:
    default = Search()
    have = tuple(dict.fromkeys(given.texts("have", split=True)))
    facets = given.options("facets")
    limit = given.number("limit")
    limit = default.limit if limit is None else limit
    return Search(
        q=given.text("q", longest=MAX_QUERY_LENGTH),
        exact=given.flag("exact"),
        filters=read_filters(given),
        sort=given.option("sort", default.sort),
        # Only Core can tell a skill from a phrase, and it takes a phrase that names a skill as that skill.
        abilities=Abilities(skills=have[MAX_PHRASES:], phrases=have[:MAX_PHRASES]) if have else None,
        facets=tuple(name for name in facets if name != "none") if facets else None,
        facet_size=given.number("facet_size") or default.facet_size,
        limit=limit,
        offset=_offset(given, limit),
    )


def _offset(given: Parameters, limit: int) -> int:
    offset, page = given.number("offset"), given.number("page", (1, MAX_OFFSET // max(limit, 1) + 1))
    if page is not None and offset is not None:
        raise BadParameter("page", "cannot be given together with offset")
    return (page - 1) * limit if page else offset or 0


def parse_search(given: Mapping[str, Any], *, strict: bool = False) -> Search:
    """Raises `BadParameter`. Pages are not `strict`, since links gather parameters as they are passed around."""
    parameters = Parameters(given)
    search = read_search(parameters)
    if strict:
        parameters.refuse_unknown()
    return search


def to_lists(search: Search) -> dict[str, list[str]]:
    """Its parameters, as a JSON body gives them."""
    named: dict[str, list[str]] = {}
    for name, value in to_pairs(search):
        named.setdefault(name, []).append(value)
    return named


def to_pairs(search: Search) -> list[tuple[str, str]]:
    """The parameters that give this search again, leaving out defaults. Mutes have none."""
    filters, near, abilities, default = search.filters, search.filters.near, search.abilities or Abilities(), Search()
    values: dict[str, object] = {
        "q": search.q or None,
        "exact": search.exact or None,
        **{str(facet): chosen for facet, chosen in filters.include.items()},
        **{f"not_{facet}": chosen for facet, chosen in filters.exclude.items()},
        "any_skill": filters.any_skill or None,
        **({"near": (near.place, *near.others), "km": near.km, "or_remote": near.or_remote or None} if near else {}),
        "max_years": filters.max_years,
        "max_age_days": filters.max_age_days,
        "min_pay": filters.min_pay,
        "pay_currency": _unless(filters.pay_currency, default.filters.pay_currency),
        "keep_unstated": filters.keep_unstated,
        "status": _unless(filters.status, default.filters.status),
        "have": abilities.phrases + abilities.skills,
        "sort": _unless(search.sort, default.sort),
        "facets": "none" if search.facets == () else search.facets,
        "facet_size": _unless(search.facet_size, default.facet_size),
        "limit": _unless(search.limit, default.limit),
        "offset": search.offset or None,
    }
    return [
        (name, "1" if value is True else str(value))
        for name, given in values.items()
        for value in (given if isinstance(given, tuple) else [given])
        if value is not None
    ]


def _unless(value: object, default: object) -> object:
    return None if value == default else value


def address(path: str, pairs: Iterable[tuple[str, str]]) -> str:
    query = urlencode(list(pairs))
    return f"{path}?{query}" if query else path
