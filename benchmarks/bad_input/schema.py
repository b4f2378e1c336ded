"""Schemathesis on every operation. Generated input alone would seldom get past a token, an id or a place's name."""

import argparse
import re
import tempfile
from collections import defaultdict
from contextlib import chdir
from itertools import count
from random import Random
from typing import Any
from urllib.parse import unquote

import schemathesis
import schemathesis.cli

from benchmarks.bad_input.site import Site
from benchmarks.everything.calls import Call
from benchmarks.everything.recipes import Ask, Recipe
from benchmarks.everything.routes import catalogue
from benchmarks.everything.workspace_recipes import _channel

# Not those on what is accepted: an empty value counts as none, and a well-formed name may be of no place.
CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,"
    "response_schema_conformance,unsupported_method,allow_header_conformance"
)
CHANNELS = "/api/v1/workspace/alerts/channels"


class Grounding:
    """Gives each case a token, and most of them real ids, and some of them the rest of a valid call."""

    def __init__(self, site: Site, seed: int) -> None:
        self.site, self.random, self.numbers = site, Random(seed), count()
        test = Recipe(f"POST {CHANNELS}/<id>/test", lambda w: Ask(_channel(w).id))
        self.recipes = {_shape(recipe.route): recipe for recipe in reversed([*catalogue()[0], test])}
        self.statuses: dict[str, set[int]] = defaultdict(set)
        self.latest = ""

    def before_call(self, context: Any, case: Any, kwargs: Any) -> None:
        label = case.operation.label
        if label != self.latest:
            self.site.renew_spares()
        self.latest = label
        valid = self.site.valid_call(self.recipes[_shape(label)])
        is_unproven = not any(status < 300 for status in self.statuses[label])
        if "Authorization" in valid.headers and self.random.random() < 0.97:
            case.headers["Authorization"] = valid.headers["Authorization"]
        if is_unproven or self.random.random() < 0.75:
            slots = zip(case.path.split("/"), valid.path.split("/"), strict=True)
            case.path_parameters = {slot.strip("{}"): unquote(real) for slot, real in slots if slot.startswith("{")}
        if self.random.random() < 0.5:
            self._blend(case, valid, kept=0 if is_unproven else 2)
        if case.path == CHANNELS and isinstance(case.body, dict) and isinstance(case.body.get("address"), str):
            case.body = case.body | {"address": f"https://hooks.example/{next(self.numbers)}/{case.body['address']}"}

    def _blend(self, case: Any, valid: Call, kept: int) -> None:
        def few(generated: dict[str, Any]) -> dict[str, Any]:
            return dict(self.random.sample(list(generated.items()), min(kept, len(generated))))

        case.query = valid.options.get("params", {}) | few(case.query or {})
        if isinstance(case.body, dict) and case.media_type == "application/json" and "json" in valid.options:
            case.body = valid.options["json"] | few(case.body)
        elif "files" in valid.options and case.media_type:
            file = valid.options["files"]["file"]
            if case.media_type == "multipart/form-data":
                case.body = {"file": file[1] if isinstance(file, tuple) else file}

    def after_call(self, context: Any, case: Any, response: Any) -> None:
        self.statuses[case.operation.label].add(response.status_code)


def _shape(route: str) -> str:
    return re.sub(r"<\w+>|\{\w+\}", "*", route)


def run(site: Site, options: argparse.Namespace) -> bool:
    grounding = Grounding(site, options.seed)

    @schemathesis.hook
    def before_call(context: Any, case: Any, kwargs: Any) -> None:
        grounding.before_call(context, case, kwargs)

    @schemathesis.hook
    def after_call(context: Any, case: Any, response: Any) -> None:
        grounding.after_call(context, case, response)

    flags = {
        "checks": CHECKS,
        "phases": "coverage,fuzzing",
        "max-examples": options.examples,
        "seed": options.seed,
        "include-path-regex": options.only or ".",
        "max-redirects": 0,
        "generation-with-security-parameters": "false",
        "generation-database": "none",
        "suppress-health-check": "all",
        "warnings": "off",
    }
    arguments = ["run", f"{site.url}/api/v1/schema", "--no-shrink", "--continue-on-failure"]
    status: object = 0
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):  # it leaves files where it runs
        try:
            schemathesis.cli.schemathesis([*arguments, *(f"--{name}={value}" for name, value in flags.items())])
        except SystemExit as ended:
            status = ended.code
    unreached = [label for label, statuses in grounding.statuses.items() if min(statuses, default=300) >= 300]
    for label in unreached:
        print(f"{label} never succeeded: {sorted(grounding.statuses[label])}")
    return not status and not unreached
