"""The OpenAPI schema of every API view, and a page to read it. Views declare msgspec types with `extend_schema`."""

from functools import cache
from inspect import cleandoc, getdoc
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.settings import patched_settings

SETTINGS = {
    "TITLE": "JobCache API",
    "DESCRIPTION": "Search open roles from employers' own hiring systems.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SORT_OPERATION_PARAMETERS": False,
    "POSTPROCESSING_HOOKS": [],
}


class ViewSchema(AutoSchema):
    def get_description(self) -> str:  # type: ignore[override]
        """The method's docstring or the view's own. That of a base class is written for us, and not for clients."""
        return getdoc(getattr(self.view, self.method.lower())) or cleandoc(type(self.view).__doc__ or "")


class StructSchema(OpenApiSerializerExtension):
    target_class = msgspec.Struct
    match_subclasses = True

    def _struct(self) -> type:
        return self.target if isinstance(self.target, type) else type(self.target)

    def get_name(self, auto_schema: Any, direction: Any) -> str:
        return self._struct().__name__

    def get_identity(self, auto_schema: Any, direction: Any) -> Any:
        """As for the nested types below, so that a type used both ways is one component."""
        return self._struct().__name__

    def map_serializer(self, auto_schema: Any, direction: Any) -> dict[str, Any]:
        _, components = msgspec.json.schema_components([self._struct()], ref_template="#/components/schemas/{name}")
        own: dict[str, Any] = components.pop(self._struct().__name__)
        for name, schema in components.items():
            auto_schema.registry.register_on_missing(ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name))
        return own


@cache
def openapi() -> dict[str, Any]:
    with patched_settings(SETTINGS):
        schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)
    for methods in schema["paths"].values():
        for operation in methods.values():
            operation["responses"] = dict(sorted((_refusals_of_any_route() | operation["responses"]).items()))
    return schema


def _refusals_of_any_route() -> dict[str, Any]:
    """A database may be down, and a site with a sign-in has a gate in front of every view."""
    problem = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Problem"}}}, "description": ""}
    return dict.fromkeys(("401", "403", "503") if settings.IDENTITY else ("503",), problem)


@require_safe
def schema_json(request: HttpRequest) -> HttpResponse:
    return JsonResponse(openapi())


@require_safe
def docs_page(request: HttpRequest) -> HttpResponse:
    schema = openapi()
    operations = [
        _operation(method, path, operation)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    operations.sort(key=lambda each: (each["needs_token"], "roles" not in each["tags"]))  # what most readers came for
    types = [
        (name, type_.get("description", ""), [(f, *_type_of(s)) for f, s in type_.get("properties", {}).items()])
        for name, type_ in schema["components"]["schemas"].items()
    ]
    return render(request, "web/api_docs.html", {"info": schema["info"], "operations": operations, "types": types})


def _operation(method: str, path: str, operation: dict[str, Any]) -> dict[str, Any]:
    parameters, needs_token = operation.get("parameters", []), any(operation.get("security", []))
    return operation | {
        "needs_token": needs_token,
        "gist": operation.get("summary")
        or " ".join(operation.get("description", "").split()).partition(". ")[0].rstrip("."),
        "method": method.upper(),
        "path": path,
        "can_try": method == "get" and not any(p.get("required") for p in parameters) and not needs_token,
        "parameters": [(p["name"], _type_of(p["schema"])[0], p.get("description", "")) for p in parameters],
        "bodies": [
            (status, *_type_of(content["schema"]), body.get("description", ""))
            for status, body in {"request": operation.get("requestBody", {}), **operation["responses"]}.items()
            for content in list(body.get("content", {}).values())[:1] or [{"schema": {"type": ""}}]
            if body
        ],
    }


def _type_of(schema: dict[str, Any]) -> tuple[str, str]:
    """A type in words, and the named type that it refers to, if any."""
    if reference := schema.get("$ref"):
        name = reference.rpartition("/")[2]
        return name, name
    if options := schema.get("anyOf"):
        parts = [_type_of(option) for option in options]
        return " or ".join(words for words, _ in parts), max(name for _, name in parts)
    for key, container in (("items", "list"), ("additionalProperties", "map")):
        if isinstance(schema.get(key), dict):
            words, name = _type_of(schema[key])
            return f"{container} of {words}", name
    if "enum" in schema:
        return " | ".join(map(str, schema["enum"])), ""
    words = schema.get("format") or str(schema.get("type", "any"))
    if "minimum" in schema and "maximum" in schema:
        words += f", {schema['minimum']:,} to {schema['maximum']:,}"
    return words + (f", default {schema['default']}" if schema.get("default") else ""), ""
