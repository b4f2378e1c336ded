"""What the OpenAPI schema says of each search parameter. Options and ranges come from the parser."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter

from seam.messages.search import MAX_QUERY_LENGTH, ChoiceFacet
from web.search.params import OPTIONS, RANGES

CHOICES: dict[ChoiceFacet, str] = {
    "country": "A country's ISO code or English name. Places add up, but one inside another narrows it.",
    "region": "A region's id, such as US.CA, or its name.",
    "city": "A city's GeoNames id or its name.",
    "workplace": "Where the work is done.",
    "skill": "A skill's id or name. A role needs all of them, unless any_skill is set.",
    "company": "A company's id or name.",
    "seniority": "The role's level.",
    "employment": "The type of job.",
    "sponsorship": "Whether the ad offers or rules out visa sponsorship.",
    "clearance": "Whether the ad asks for a security clearance.",
    "language": "The ad's language, as an ISO 639-1 code.",
    "occupation": "The field of work.",
    "dataset": "The name of an imported dataset.",
}


def parameter(
    name: str, description: str, kind: str = "string", *, many: bool = False, **schema: Any
) -> OpenApiParameter:
    schema["type"] = kind
    if options := OPTIONS.get(name.removeprefix("not_")):
        schema["enum"] = list(options)
    if name in RANGES:
        schema = dict(zip(("minimum", "maximum"), RANGES[name], strict=True)) | schema
    return OpenApiParameter(name, {"type": "array", "items": schema} if many else schema, description=description)


FILTER_PARAMETERS = [
    parameter("q", 'Words, "phrases", OR, -word, title:, company: and skill:.', maxLength=MAX_QUERY_LENGTH),
    parameter("exact", "No roles found by meaning alone, and no spelling correction.", "boolean"),
    *(parameter(facet, description, many=True) for facet, description in CHOICES.items()),
    *(parameter(f"not_{facet}", f"Leaves out roles with this {facet}.", many=True) for facet in CHOICES),
    parameter("any_skill", "One of the given skills is enough.", "boolean"),
    parameter("near", "A town's name or GeoNames id. Near any one is enough.", many=True),
    parameter("km", "The greatest distance from near.", "integer", default=50),
    parameter("or_remote", "With near: also remote roles that may be done from there.", "boolean"),
    parameter("max_years", "Asks for at most this many years of experience.", "integer"),
    parameter("max_age_days", "Posted at most this many days ago.", "integer"),
    parameter("min_pay", "Yearly pay that the top of the role's range must reach.", "integer"),
    parameter("pay_currency", "The ISO code of min_pay's currency.", default="USD"),
    parameter("keep_unstated", "Filters that also keep roles whose ads do not say.", many=True),
    parameter("status", "Open roles, closed ones, or both.", default="open"),
]
SEARCH_PARAMETERS = [
    *FILTER_PARAMETERS,
    parameter("have", "A skill's id or name, or a phrase to find in ads. Each role then has a match.", many=True),
    parameter("sort", "The order, over all roles found. match needs have.", default="relevance"),
    parameter("facets", "The counts to return; all of them by default.", many=True),
    parameter("facet_size", "The most values in each facet.", "integer", default=20),
    parameter("limit", "The most roles to return.", "integer", default=20),
    parameter("offset", "How many roles to skip.", "integer"),
    parameter("page", "In place of offset: the page of limit roles, from 1.", "integer"),
]
