"""The routes and their inputs are those of `benchmarks.everything`, so a new page or admin list joins by itself."""

from django.utils import timezone

from benchmarks.everything import boards
from benchmarks.everything.calls import NotTimed, client
from benchmarks.everything.measuring import count_queries
from benchmarks.everything.routes import catalogue
from benchmarks.everything.world import World
from tests.support.corpus import ad, publish
from zones.careervector.mcp.server import TOOLS
from zones.core.lexicon.models import Occupation, UnknownTerm

FEW, MANY = 2, 8
SEARCHES = [f"q=engineer&max_age_days={days}" for days in range(30, 40)]
# The market's downloads repeat its figures, and the admin's other pages show one row or the list again.
REPEATING = (".csv", ".svg", "/add/", "/history/", "/delete/", ": filtered, sorted or paged", ": searched")
READING_TOOLS = tuple(f": {name}" for name, tool in TOOLS.tools.items() if tool.effect == "reads")


def lists():
    reads = (r for r in catalogue()[0] if r.name.startswith("GET ") or r.name.endswith(READING_TOOLS))
    return [r for r in reads if r.most > 6 and not (r.name.endswith(REPEATING) and "/roles.csv" not in r.name)]


def add_rows(numbers):
    """One role in three is tracked, one is found by an alert, and one is left to recommend."""
    publish(
        *(
            ad(
                "Data Engineer",
                f"We need Python, SQL, Kafka, Java, React and Linux for project {number}-{kind}.",
                company=f"{kind} Works {number}",
                location="Berlin, Germany",
                url=f"https://jobs.example/{kind}/{number}",
            )
            for number in numbers
            for kind in ("Amber", "Birch", "Cedar")
        ),
        dataset=f"file of {numbers}",
    )
    boards.load(numbers, timezone.now(), size=8, rarer=1)
    for number in numbers:
        Occupation.objects.create(source="onet", code=str(number))
        UnknownTerm.objects.create(key=str(number), text="Zorp", ads=3, employers=2, field="office", ordinary=False)


def counts(rows):
    world, found = World(client(), SEARCHES, ["d"]), {}
    world.populate(rows)
    for recipe in lists():
        try:
            found[recipe.name] = count_queries(recipe, world, tries=1)
        except NotTimed:
            continue
    return found


def test_no_page_api_list_or_admin_list_asks_more_queries_for_more_rows(databases):
    add_rows(range(1, FEW + 1))
    few = counts(FEW)
    add_rows(range(FEW + 1, MANY + 1))
    many = counts(MANY)

    assert {"GET /", "GET /w/tracker", "GET /api/v1/session", "GET /admin/core/board/"} <= few.keys()
    assert {name: grown for name in few if (grown := many[name].grown_from(few[name]))} == {}
