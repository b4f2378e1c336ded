"""A form's texts as a typed value. A refusal names the field in words, since a person reads it."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from seam.messages.base import Invalid

_NAMES = {"on": "day", "q": "search", "url": "link", "value": "text", "resume_id": "résumé", "role_id": "role"}
_EXPECTED: dict[type[inspect.Type], str] = {
    inspect.DateType: "a date, such as 2031-05-26",
    inspect.TimeType: "a time of day, such as 14:30",
}


def from_form[StructT: msgspec.Struct](given: Mapping[str, Any], type_: type[StructT]) -> StructT:
    """Names that the type lacks, such as a button's, are passed over."""
    values = {}
    for field in msgspec.structs.fields(type_):
        name = _NAMES.get(field.name, field.name.replace("_", " "))
        if field.name in given:
            values[field.name] = _value(given[field.name], field.type, name)
        elif field.required:
            raise Invalid(f"The {name} is missing.")
    return type_(**values)


def _value(given: Any, type_: Any, name: str) -> Any:
    info = inspect.type_info(type_)
    if isinstance(info, inspect.UnionType):
        info = next(each for each in info.types if not isinstance(each, inspect.NoneType))
    if isinstance(given, str):
        given = given.replace("\r\n", "\n")
        if isinstance(info, inspect.TimeType) and len(given) == len("14:30"):
            given += ":00"
        if not given and not isinstance(info, inspect.StrType):
            given = None
    try:
        return msgspec.convert(given, type_, strict=False)
    except msgspec.ValidationError:
        raise Invalid(f"The {name} {_fault(given, info)}.") from None


def _fault(given: Any, info: inspect.Type) -> str:
    if not given:
        return "is missing"
    match info:
        case inspect.StrType(max_length=int(most)) if len(given) > most:
            return f"has {len(given):,} characters, and the limit is {most:,}"
        case inspect.LiteralType(values=values):
            return f"must be one of {', '.join(map(str, values))}"
        case inspect.IntType(ge=int(low), le=int(high)):
            return f"must be a whole number from {low:,} to {high:,}"
    return f"must be {_EXPECTED[type(info)]}" if type(info) in _EXPECTED else "is not valid"
