"""Tools as plain functions. A signature gives the schemas, and a docstring is what the model reads."""

import inspect
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, get_type_hints

import msgspec
from msgspec import NODEFAULT, Meta, Struct

from seam.messages.base import NotFound
from web.api.parameters import FILTER_PARAMETERS
from web.api.private import decode
from web.identity.rules import require, tool_need

# "writes" only adds, or can be undone; "destroys" may overwrite or delete what a person made.
Effect = Literal["reads", "writes", "destroys"]
_WHAT = "The input"


def told(description: str, **limits: Any) -> Meta:
    return Meta(description=description, **limits)


class Done(Struct):
    done: bool = True


@dataclass
class Tool:
    """Positional-only parameters come from the server, and the rest from the model.

    Two names take whatever no other parameter does: `body`, an API's type, and `filters`, the search parameters.
    """

    function: Callable[..., Struct]
    effect: Effect

    @property
    def description(self) -> str:
        return " ".join((self.function.__doc__ or "").split())

    @cached_property
    def _types(self) -> dict[str, Any]:
        return get_type_hints(self.function, include_extras=True)

    @cached_property
    def _rest(self) -> str | None:
        return next((name for name in ("body", "filters") if name in self._types), None)

    @cached_property
    def _named(self) -> type[Struct]:
        fields = [
            (name, self._types[name], NODEFAULT if given.default is given.empty else given.default)
            for name, given in inspect.signature(self.function).parameters.items()
            if given.kind != given.POSITIONAL_ONLY and name != self._rest
        ]
        return msgspec.defstruct("Input", fields, kw_only=True, forbid_unknown_fields=True)

    def input_schema(self) -> dict[str, Any]:
        schema = _schema_of(self._named)
        if self._rest == "body":
            body = _schema_of(self._types["body"])
            schema["properties"] |= body["properties"]
            schema["required"] += body["required"]
        elif self._rest == "filters":
            filters = {p.name: {**p.type, "description": p.description} for p in FILTER_PARAMETERS}  # type: ignore[dict-item]
            schema["properties"] = filters | schema["properties"]
        return schema

    def output_schema(self) -> dict[str, Any]:
        return _schema_of(self._types["return"])

    def __call__(self, arguments: Mapping[str, Any], *context: object) -> Struct:
        rest = dict(arguments) if self._rest else {}
        named = {name: rest.pop(name) for name in self._named.__struct_fields__ if name in rest}
        values = msgspec.structs.asdict(_checked(named if self._rest else arguments, self._named))
        if self._rest:
            values[self._rest] = _checked(rest, self._types[self._rest])
        return self.function(*context, **values)


def _checked(arguments: Mapping[str, Any], type_: Any) -> Any:
    """By the API's own decoder, so that both refuse the same."""
    return decode(json.dumps(arguments).encode(), type_, _WHAT)


def _schema_of(struct: type) -> dict[str, Any]:
    """With the object at the top, as the protocol requires."""
    (top,), named = msgspec.json.schema_components([struct])
    schema = named.pop(top["$ref"].rpartition("/")[2])
    for each in (schema, *named.values()):
        del each["title"]
    return schema | ({"$defs": named} if named else {})


@dataclass(eq=False)
class Toolbox:
    name: str
    instructions: str
    tools: dict[str, Tool] = field(default_factory=dict)

    def tool[FunctionT: Callable[..., Struct]](self, effect: Effect) -> Callable[[FunctionT], FunctionT]:
        def add(function: FunctionT) -> FunctionT:
            self.tools[function.__name__] = Tool(function, effect)
            return function

        return add

    def call(self, name: str, arguments: Mapping[str, Any], *context: object) -> Struct:
        if name not in self.tools:
            raise NotFound(f"There is no such tool. These exist: {', '.join(self.tools)}.")
        require(tool_need(name))
        return self.tools[name](arguments, *context)
