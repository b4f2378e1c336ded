"""Searches that nobody means: operators in any order, one piece repeated up to the limit, and odd characters."""

import argparse
import sys
from random import Random
from typing import Any

from benchmarks.bad_input.forms import TEXTS
from benchmarks.bad_input.probing import Prober
from benchmarks.bad_input.site import Site
from benchmarks.everything.calls import Call
from benchmarks.everything.tool_recipes import HEADERS
from seam.messages.search import MAX_QUERY_LENGTH
from web.api.parameters import SEARCH_PARAMETERS
from web.search.params import MAX_TERM_LENGTH, MAX_TERMS, OPTIONS, RANGES
from zones.jobcache_app.market.figures import KINDS

PIECES = (
    *("(", ")", "-", "-(", '"', "“", "»", " OR ", " or ", "|", " AND ", " NOT ", " ", " ", "\t", "\u2212", ":", "*"),
    *("title:", "company:", "skill:", "tİtle:", "tıtle:", "ſkill:", "s\u212aill:", "TITLE: "),
    *("engineer ", "enginer ", "the ", "a ", "c++", ".net ", "machine learning ", "Berlin, ", "remote ", "vp ", "a-"),
    *(
        "\ufdfa",
        "\u0301",
        "\u200b",
        "\u202e",
        "\x0b",
        "\uffff",
        "😀",
        "工",
        "ไ",
        "ß",
        "İ",
        "²",
        "９",
        "'s",
        "™",
        "%",
        "\\",
    ),
)
NAMES = ("Berlin", "US", "US.CA", "python", "2950159", "de", "EUR", "XXX", "Springfield", "true")
READERS = (
    *("/", "/api/v1/roles", "/roles.csv", "/roles.atom", "/w/search", "/w/search.csv", "/market", "/market/pay"),
    *(f"/api/v1/market/{name}{suffix}" for name in KINDS for suffix in (".csv", ".svg")),
)


def a_text(random: Random, longest: int) -> str:
    pieces = [*random.choices(PIECES, k=random.randint(1, 8)), chr(random.randrange(sys.maxunicode))]
    text = "".join(random.choices(pieces, k=random.randint(1, 12)))
    return (text * random.choice([1, 1, 8, longest]))[:longest]


def a_value(random: Random, name: str) -> object:
    if name in RANGES:
        return random.choice(RANGES[name])
    if options := OPTIONS.get(name.removeprefix("not_")):
        return random.choice(list(options))
    if random.random() < 0.1:
        return [a_text(random, 12) for _ in range(MAX_TERMS // 3)]
    return random.choice([*NAMES, a_text(random, MAX_TERM_LENGTH)])


def _tool(name: str, arguments: dict[str, Any]) -> Call:
    message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return Call("POST", "/mcp/jobcache", HEADERS, {"json": message})


def run(site: Site, options: argparse.Namespace) -> bool:
    prober, random, seeker = Prober(site), Random(options.seed), site.world.seeker.headers
    names = [parameter.name for parameter in SEARCH_PARAMETERS]

    def search(what: str, given: dict[str, Any]) -> None:
        path = random.choice(READERS[: random.choice([4, len(READERS)])])
        prober.send(f"GET {path} {what}", Call("GET", path, seeker, {"params": given}))
        if random.random() < 0.3:
            prober.send(f"search_roles {what}", _tool("search_roles", given))
        if random.random() < 0.3:
            prober.send(f"POST searches {what}", Call("POST", "/api/v1/workspace/searches", seeker, {"json": given}))

    for name in names:
        for text in TEXTS:
            search(name, {name: text})
    for piece in PIECES:
        search("q", {"q": (piece * MAX_QUERY_LENGTH)[:MAX_QUERY_LENGTH]})
    for _ in range(20 * options.examples):
        search("q", {"q": a_text(random, MAX_QUERY_LENGTH)})
        search("filters", {name: a_value(random, name) for name in random.sample(names, random.randint(1, 3))})
        prober.send("suggest", Call("GET", "/api/v1/suggest", {}, {"params": {"q": a_text(random, MAX_TERM_LENGTH)}}))
    return prober.report()
