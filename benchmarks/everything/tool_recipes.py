"""The MCP tools of both servers."""

from collections.abc import Callable
from typing import Any

from benchmarks.everything import workspace_recipes as made
from benchmarks.everything.recipes import Ask, Recipe
from benchmarks.everything.world import World
from web.mcp.tools import Toolbox
from zones.careervector.mcp.server import TOOLS as CAREERVECTOR
from zones.jobcache_app.mcp.tools import FIGURES
from zones.jobcache_app.mcp.tools import TOOLS as JOBCACHE

Arguments = Callable[[World], dict[str, Any]]

HEADERS = {"Accept": "application/json, text/event-stream"}
_SINGLE = ("q", "max_years", "max_age_days", "min_pay")


def _filters(query: dict[str, list[str]]) -> dict[str, Any]:
    single = {name: query[name][0] if name == "q" else int(query[name][0]) for name in _SINGLE if name in query}
    return query | single


def _step(w: World) -> dict[str, Any]:
    return dict(zip(("job_id", "step_id"), made.new_step(w), strict=True))


def _resume(w: World) -> dict[str, Any]:
    made.with_room(w)
    return made.PASTED


# A tool that is not named here is called with no arguments, and so fails if it needs any.
_ARGUMENTS: dict[str, Arguments] = {
    "search_roles": lambda w: _filters(w.search()),
    "get_role": lambda w: {"id": w.role().id, "text": True},
    "similar_roles": lambda w: {"id": w.role().id},
    "get_company": lambda w: {"company": w.role().company},
    "market_figures": lambda w: _filters(w.selection()) | {"figures": [w.each(list(FIGURES))]},
    "benchmark_ad": lambda w: {"role": w.role().id},
    "update_profile": lambda w: {"km": w.turn + 10},
    "add_resume": _resume,
    "change_skills": lambda w: {"resume_id": w.spare.resume, "add": [w.skill()]},
    "give_feedback": lambda w: {"role_id": made.shown_role(w), "kind": "dismissed"},
    "mute": made.a_mute,
    "unmute": lambda w: {"mute_id": made.new_mute(w)},
    "list_jobs": made.job_query,
    "get_job": lambda w: {"job_id": w.any(w.seeker.jobs), "text": True},
    "track_job": lambda w: {"role_id": w.role().id},
    "edit_job": lambda w: {"job_id": made.any_job(w), "notes": "Called."},
    "remove_job": lambda w: {"job_id": made.new_job(w)},
    "add_step": lambda w: {"job_id": made.any_job(w), "stage": "interview"},
    "correct_step": lambda w: _step(w) | {"stage": "screening"},
    "undo_step": _step,
    "dismiss_news": lambda w: {"job_id": made.any_job(w)},
    "add_reminder": lambda w: {"job_id": made.any_job(w), **made.REMINDER},
    "change_reminder": lambda w: {"reminder_id": made.new_reminder(w), "done": True},
    "remove_reminder": lambda w: {"reminder_id": made.new_reminder(w)},
}


def _recipe(server: Toolbox, tool: str) -> Recipe:
    """With no tool, the listing of them."""

    def make(w: World) -> Ask:
        reads = not tool or server.tools[tool].effect == "reads"
        holder = {} if server is JOBCACHE else (w.seeker if reads else w.spare).headers
        params = {"name": tool, "arguments": _ARGUMENTS.get(tool, lambda _: {})(w)} if tool else {}
        message = {"jsonrpc": "2.0", "id": 1, "method": "tools/call" if tool else "tools/list", "params": params}
        return Ask(json=message, by=holder | HEADERS)

    return Recipe(f"POST /mcp/{server.name}: {tool or 'tools/list'}", make)


RECIPES = [_recipe(server, tool) for server in (JOBCACHE, CAREERVECTOR) for tool in ("", *server.tools)]
