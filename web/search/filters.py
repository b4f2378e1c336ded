"""The filter panel and the chips of the filters in force, from a search and its counts."""

from dataclasses import dataclass
from html import escape

from django.utils.safestring import SafeString

from seam.messages.search import ChoiceFacet, Facet, FacetName, FacetValue, FilterName, Filters, Results
from web import labels

ROWS_SHOWN = 6
PLACES_SHOWN = 4
MOST_CHIPS = 20  # of one filter; each links to all the other values, so a page would grow with their square
PLACES: tuple[ChoiceFacet, ...] = ("country", "region", "city")
TITLES: dict[FilterName, str] = {
    "place": "Location", "near": "Distance", "workplace": "Workplace", "pay": "Pay", "age": "Date posted",
    "seniority": "Level", "years": "Your experience", "skill": "Skills", "company": "Company", "occupation": "Field",
    "employment": "Job type", "sponsorship": "Visa sponsorship", "clearance": "Security clearance",
    "language": "Language of the ad", "dataset": "Dataset", "status": "More options",
}  # fmt: skip
OPEN_AT_FIRST = {"place", "workplace", "pay", "seniority"}
LIMITS: dict[FilterName, str] = {"years": "max_years", "age": "max_age_days", "pay": "min_pay"}
# These keep their natural order; other values go by count.
ORDERED = {"workplace", "seniority"}
NO_COUNTS = Facet((), 0)


@dataclass
class Group:
    name: FilterName
    title: str
    active: bool
    rows: str = ""
    unstated: str = ""
    can_keep_unstated: bool = False
    keeps_unstated: bool = False

    @property
    def finder(self) -> str:
        """The prompt of a box for values beyond those listed."""
        return {"skill": "Add a skill", "company": "Add a company"}.get(self.name, "")

    @property
    def open(self) -> bool:
        return self.active or self.name in OPEN_AT_FIRST


def parameters_of(name: FilterName) -> set[str]:
    """The URL parameters that make up a filter."""
    if name == "near":
        return {"near", "km", "or_remote"}
    facets = PLACES if name == "place" else (LIMITS.get(name, name),)
    return {*facets, *(f"not_{facet}" for facet in facets)}


def limit_label(name: str, limit: int, currency: str) -> str:
    if name == "pay":
        return f"{labels.money_label(limit, limit, currency)}+ a year"
    if name == "years":
        return f"Asks for {labels.counted(limit, 'year')} or less" if limit else "No experience needed"
    return f"Last {labels.counted(limit, 'day')}" if limit > 1 else "Since yesterday" if limit else "Today"


class Panel:
    """With no results, as when Core is down, it still shows what is chosen."""

    def __init__(self, filters: Filters, results: Results | None) -> None:
        self.filters = filters
        self.facets: dict[FacetName, Facet] = results.facets if results else {}
        self.near_unstated = results.near_unstated if results else 0
        self.near = (results and results.near) or (filters.near and filters.near.place) or ""

    def groups(self) -> list[Group]:
        return [group for name in TITLES if (group := self._group(name))]

    def chips(self) -> list[tuple[str, str, str | None]]:
        """Each filter in force: its words, its parameter, and its value if it stands for one of several."""
        filters = self.filters
        chips: list[tuple[str, str, str | None]] = []
        for prefix, word, chosen in (("", "", filters.include), ("not_", "Not: ", filters.exclude)):
            for facet, values in chosen.items():
                if len(values) > MOST_CHIPS:
                    label = f"{word}{self._label(facet, values[0])} and {len(values) - 1:,} more"
                    chips.append((label, prefix + facet, None))
                else:
                    chips += [(word + self._label(facet, value), prefix + facet, value) for value in values]
        if near := filters.near:
            chips.append((f"Within {near.km:,} km of {self.near}{', or remote' * near.or_remote}", "near", None))
        for name, parameter in LIMITS.items():
            if (limit := getattr(filters, parameter)) is not None:
                chips.append((limit_label(name, limit, filters.pay_currency), parameter, None))
        if filters.status != "open":
            chips.append(("Closed roles too" if filters.status == "all" else "Only closed roles", "status", None))
        return chips

    def _group(self, name: FilterName) -> Group | None:
        filters = self.filters
        if name == "status":
            return Group(name, TITLES[name], filters.status != "open")
        if name == "near":
            return self._with_unstated(Group(name, TITLES[name], bool(filters.near)), "city", bool(filters.near))
        if name == "years" or name == "age" or name == "pay":
            return self._limit_group(name)
        facets = PLACES if name == "place" else (name,)
        included = any(facet in filters.include for facet in facets)
        group = Group(name, TITLES[name], included or any(facet in filters.exclude for facet in facets))
        rows = self._place_tree() if name == "place" else _folded(self._rows(name, self._values(name)), name)
        group.rows = SafeString(rows)
        # One dataset is no choice.
        if not group.active and (not group.rows or (name == "dataset" and len(self._values(name)) < 2)):
            return None
        return self._with_unstated(group, facets[0], included)

    def _with_unstated(self, group: Group, facet: FacetName, narrows: bool) -> Group:
        count = self.near_unstated if group.name == "near" else self.facets.get(facet, NO_COUNTS).unstated
        group.keeps_unstated = narrows and group.name in self.filters.keep_unstated
        if group.name not in ("dataset", "age") and (count or group.keeps_unstated):
            group.can_keep_unstated = narrows
            group.unstated = f"{count:,}"
        return group

    def _place_tree(self) -> str:
        """A country in play opens into its regions. Core offers the cities within the places chosen."""
        chosen = (*self.filters.include.get("region", ()), *self.filters.exclude.get("region", ()))
        regions, countries = self._values("region"), self._values("country")
        opened = {*self.filters.include.get("country", ()), *(region[:2] for region in chosen if region[2:3] == ".")}
        countries += [FacetValue(code, code, -1) for code in sorted(opened - {value.value for value in countries})]
        cities = self._part("Cities", "city", self._values("city"))
        rows = []
        for country, (row, is_chosen) in zip(countries, self._rows("country", countries), strict=True):
            if country.value in opened:
                own = [value for value in regions if value.value.startswith(f"{country.value}.")]
                branch = self._part("Regions", "region", own) + (cities if len(opened) == 1 else "")
                row += f"<div class=branch>{branch}</div>"
            rows.append((row, is_chosen or country.value in opened))
        by_name = self._part("Regions", "region", [v for v in regions if v.value in chosen and v.value[2:3] != "."])
        return _folded(rows, "country") + by_name + ("" if len(opened) == 1 else cities)

    def _part(self, title: str, facet: ChoiceFacet, values: list[FacetValue]) -> str:
        if not values:
            return ""
        names = [value.label.partition(",")[0] for value in values]
        short = [
            FacetValue(value.value, name if names.count(name) == 1 else value.label, value.count)
            for value, name in zip(values, names, strict=True)
        ]
        key = f"region-{values[0].value[:2].encode().hex()}" if facet == "region" else facet
        return f"<p class=part>{title}</p>{_folded(self._rows(facet, short), key, PLACES_SHOWN)}"

    def _limit_group(self, name: FacetName) -> Group | None:
        assert name == "years" or name == "age" or name == "pay"
        parameter = LIMITS[name]
        chosen = getattr(self.filters, parameter)
        counts = {int(value.value): value.count for value in self.facets.get(name, NO_COUNTS).values}
        if chosen is not None:
            counts.setdefault(chosen, -1)
        elif not any(counts.values()):
            return None
        rows = [_radio(parameter, "", "Any", -1, chosen is None)]
        for limit, count in sorted(counts.items()):
            if count or limit == chosen:
                label = limit_label(name, limit, self.filters.pay_currency)
                rows.append(_radio(parameter, str(limit), label, count, limit == chosen))
        group = Group(name, TITLES[name], chosen is not None, rows=SafeString("".join(rows)))
        return self._with_unstated(group, name, chosen is not None)

    def _values(self, facet: ChoiceFacet) -> list[FacetValue]:
        """Core's values, under the spelling that the URL chose them by, and any chosen value that it left out."""
        values = list(self.facets.get(facet, NO_COUNTS).values)
        for chosen in {*self.filters.include.get(facet, ()), *self.filters.exclude.get(facet, ())}:
            if (found := self._find(facet, chosen)) is not None and found in values:
                values[values.index(found)] = FacetValue(chosen, found.label, found.count)
            else:
                values.append(FacetValue(chosen, chosen, -1))
        if facet in ORDERED:
            order = {value: position for position, value in enumerate(labels.VALUES[facet])}
            values.sort(key=lambda value: order[value.value])
        return values

    def _find(self, facet: ChoiceFacet, chosen: str) -> FacetValue | None:
        values, folded = self.facets.get(facet, NO_COUNTS).values, chosen.casefold()
        by_value = (value for value in values if value.value.casefold() == folded)
        by_name = (value for value in values if f"{value.label},".casefold().startswith(f"{folded},"))
        return next(by_value, None) or next(by_name, None)

    def _label(self, facet: ChoiceFacet, chosen: str) -> str:
        found = self._find(facet, chosen)
        return labels.value_label(facet, chosen, found.label if found else None)

    def _rows(self, facet: ChoiceFacet, values: list[FacetValue]) -> list[tuple[str, bool]]:
        included, excluded = self.filters.include.get(facet, ()), self.filters.exclude.get(facet, ())
        return [
            (
                _choice(facet, value, value.value in included, value.value in excluded),
                value.value in included + excluded,
            )
            for value in values
        ]


def _folded(rows: list[tuple[str, bool]], key: str, shown: int = ROWS_SHOWN) -> str:
    """The first few rows and those chosen show; the rest fold away, unless that would hide only one."""
    shown = shown if len(rows) > shown + 1 else len(rows)
    html = "".join(row for index, (row, chosen) in enumerate(rows) if chosen or index < shown)
    rest = "".join(row for row, chosen in rows[shown:] if not chosen)
    return html + (rest and f"<details class=more id=more-{key}><summary>Show more</summary>{rest}</details>")


# Rows are written here because a page has some two hundred, and a template would take 10 ms over them.
def _choice(facet: str, value: FacetValue, included: bool, excluded: bool) -> str:
    code, label = escape(value.value), escape(labels.value_label(facet, value.value, value.label))
    key = f"{facet}-{value.value.encode().hex()}"
    return (
        f'<div class="choice{" excluded" * excluded}"><label>'
        f'<input type=checkbox id={key} name={facet} value="{code}"{" checked" * included}>'
        f"<span>{label}</span>{_count(value.count)}</label>"
        f'<input type=checkbox class=exclude id=not-{key} name=not_{facet} value="{code}"{" checked" * excluded} '
        f'title="Leave out {label}" aria-label="Leave out {label}"></div>'
    )


def _radio(parameter: str, value: str, label: str, count: int, chosen: bool) -> str:
    return (
        f'<div class=choice><label><input type=radio id={parameter}-{value} name={parameter} value="{value}"'
        f"{' checked' * chosen}><span>{escape(label)}</span>{_count(count)}</label></div>"
    )


def _count(count: int) -> str:
    return f" <small>{count:,}</small>" if count >= 0 else ""
