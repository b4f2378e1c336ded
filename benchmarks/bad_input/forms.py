"""One awkward value at a time, in a call that is otherwise valid: a recipe's, or a form or link of a page."""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode

from benchmarks.bad_input.probing import FORM, Prober, route_of
from benchmarks.bad_input.site import Site
from benchmarks.everything.calls import Call, NotTimed
from benchmarks.everything.recipes import Recipe
from benchmarks.everything.routes import catalogue
from benchmarks.everything.tool_recipes import CAREERVECTOR, JOBCACHE
from web.api.parameters import SEARCH_PARAMETERS

FAR_DAYS = ("9999-12-31", "0001-01-01")
ODD = "İß\u202e\r\n\x0b\uffff😀%{"
TEXTS = (
    *("", "a\0b", "\ud800", "-1", "9" * 30, "9" * 5_000, "²", "nan", ODD, "😀" * 95),
    *("http://[", "/w/?q=\n\0", *FAR_DAYS),
)
JSON_VALUES = ("a\0b", "\ud800", "", ODD, 10**30, 2**62, -1, 1e308, None, [[]], [ODD, ""], "http://[", *FAR_DAYS)
SLOTS = ("a\0b", "9" * 30, "²", "x" * 3_000, "😀\n", "0")
BODIES = (
    ("multipart/form-data", b"x"),
    ("multipart/form-data; boundary=b", b'--b\r\nContent-Disposition: form-data; name="file"; filename="\0"\r\n\r\n'),
    (f"{FORM}; charset=utf-16", b"a=\xff"),
    ("application/json; charset=hex", b"\xff"),
    ("application/json", b"[" * 5_000),
    (FORM, b"a=&" * 5_000),
)
SEARCH_NAMES = {parameter.name for parameter in SEARCH_PARAMETERS}  # `queries` has these
# What shows a stored value, by a word of the address that stored it.
SHOWN_AT = {
    "tracker": ("/w/", "/w/tracker?sort=pay", "/w/tracker/funnel", "/w/tracker/reminders", "/w/tracker/export"),
    "alerts": ("/w/alerts", "/w/alerts/settings"),
    "profile|mutes|resumes": ("/w/", "/w/profile", "/w/mutes", "/w/search", "/w/learn", "/w/settings/export"),
    "views": ("/views/",),
}
_ENDS_SOMETHING = re.compile(r"delete|leave|remove|revoke|replace|logout|stop-sharing|undo")

Make = Callable[[], Call]


class Sweep(Prober):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self.tried: set[tuple[str, str]] = set()
        self.found: dict[str, Call] = {}

    def recipe(self, recipe: Recipe) -> None:
        """A write gets a new call each time, since it may use up its row or its token."""
        make: Make = partial(self.site.valid_call, recipe)
        call = make()
        if (response := self.send(recipe.name, call)) and "text/html" in response.headers.get("Content-Type", ""):
            for each in _offered(response.text, call):
                self.found.setdefault(_name_of(each), each)
        if call.method == "GET":
            make = partial(replace, call)
        self.slots(recipe.route, make)
        self.fields(recipe.name if call.path.startswith("/mcp/") else recipe.route, call, make)
        if call.method != "GET" and self.is_new(recipe.route, "body"):
            for kind, body in BODIES:
                sent = make()
                headers = sent.headers | {"Content-Type": kind, "Referer": "http://["}
                self.send(f"{recipe.route} body", replace(sent, headers=headers, options={"content": body}))

    def slots(self, route: str, make: Make) -> None:
        for place, part in enumerate(route.partition(" ")[2].split("/")):
            for value in SLOTS if "<" in part and self.is_new(route, part) else ():
                call = make()
                parts = call.path.split("/")
                parts[place] = re.sub(r"<\w+>", quote(value), part)
                self.send(f"{route} {part}", replace(call, path="/".join(parts)))

    def fields(self, route: str, call: Call, make: Make) -> None:
        for where in sorted({"params", "data", "json"} & call.options.keys()):
            for name in sorted({*_fields(call.options[where]), *_inputs_of_tool(route)} - {"csrfmiddlewaretoken"}):
                if (where == "data" or name not in SEARCH_NAMES or "/admin/" in route) and self.is_new(route, name):
                    for value in JSON_VALUES if where == "json" else TEXTS:
                        self.value(f"{route} {name}", _with(make(), where, name, value), value)

    def value(self, what: str, call: Call, value: object) -> None:
        response = self.send(what, call)
        if call.method == "GET" or not response or response.is_error or value not in (ODD, [ODD, ""], 2**62, *FAR_DAYS):
            return
        pages = [page for words, pages in SHOWN_AT.items() if re.search(words, call.path) for page in pages]
        if (onward := response.headers.get("Location", "")).startswith("/") and not onward.startswith("//"):
            pages.append(onward)
        for page in pages:
            self.send(f"{page} after {what}", Call("GET", page, call.headers))

    def is_new(self, route: str, field: str) -> bool:
        is_new = (route, field) not in self.tried
        self.tried.add((route, field))
        return is_new


def _inputs_of_tool(recipe: str) -> list[str]:
    name = recipe.partition(": ")[2]
    tool = JOBCACHE.tools.get(name) if "jobcache" in recipe else CAREERVECTOR.tools.get(name)
    return list(tool.input_schema()["properties"]) if tool else []


def _fields(sent: dict[str, Any]) -> dict[str, Any]:
    return sent["params"].get("arguments", {}) if "jsonrpc" in sent else sent


def _with(call: Call, where: str, name: str, value: object) -> Call:
    sent = call.options[where]
    changed = _fields(sent) | {name: value}
    if "jsonrpc" in sent:
        changed = sent | {"params": sent["params"] | {"arguments": changed}}
    return replace(call, options=call.options | {where: changed})


def _name_of(call: Call) -> str:
    names = {name for sent in call.options.values() for name in sent}
    return f"{_with_action(call)} {sorted(names - SEARCH_NAMES)}"


def _with_action(call: Call) -> str:
    return f"{route_of(call)} {call.options.get('data', {}).get('action', '')}".strip()


def _offered(page: str, call: Call) -> Iterator[Call]:
    """What the page's links and forms would send to this site."""
    tree = LexborHTMLParser(page)
    targets: list[tuple[str, str, dict[str, Any]]] = [
        ("GET", link.attributes["href"] or "", {}) for link in tree.css("a[href*='?']")
    ]
    for form in tree.css("form"):
        method, action = (form.attributes.get("method") or "GET").upper(), form.attributes.get("action") or ""
        values = {node.attributes["name"]: _value(node) for node in form.css(":is(input, select, textarea)[name]")}
        buttons = [{node.attributes["name"]: _value(node)} for node in form.css("button[name]")]
        targets += [(method, action, values | button) for button in buttons or [{}]]
    for method, address, values in targets:
        url = urlsplit(urljoin(call.path, address))
        if url.scheme or url.netloc or _ENDS_SOMETHING.search(f"{url.path} {values.get('action')} {sorted(values)}"):
            continue
        query = dict(parse_qsl(url.query))
        options = {"params": query | values} if method == "GET" else {"params": query, "data": values}
        headers = dict(call.headers)
        if token := values.get("csrfmiddlewaretoken"):
            headers["Cookie"] = f"{headers.get('Cookie', '')}; operator_csrf={token}"
        yield Call(method, url.path, headers, options)


def _value(node: LexborNode) -> str:
    node = node.css_first("option[selected]") or node.css_first("option:last-child") or node
    filler = {"date": "2030-01-02", "time": "10:30", "text": "Cook"} if "required" in node.attributes else {}
    return node.attributes.get("value") or node.text() or filler.get(node.attributes.get("type") or "text", "")


def run(site: Site, options: argparse.Namespace) -> bool:
    sweep = Sweep(site)
    for recipe in catalogue()[0]:
        if re.search(options.only, recipe.route.partition(" ")[2]):
            if not recipe.route.startswith("GET"):
                site.renew_spares()
            try:
                sweep.recipe(recipe)
            except NotTimed:
                continue
    # The console's forms come last, since they change the corpus.
    for call in sorted(sweep.found.values(), key=lambda call: (call.method, call.path.startswith("/admin/"))):
        if re.search(options.only, call.path):
            sweep.fields(_with_action(call), call, partial(replace, call))
    for recipe in catalogue()[0]:  # feeds and calendars among them, with all that the forms have stored
        if recipe.route.startswith("GET /w/") and re.search(options.only, recipe.route.partition(" ")[2]):
            sweep.send(f"{recipe.name} afterwards", site.valid_call(recipe))
    print(f"{len(sweep.tried):,} fields were tried.")
    return sweep.report()
