"""The one table of what each route and each MCP tool needs. A test fails for any that it leaves out."""

from contextvars import ContextVar
from fnmatch import fnmatchcase
from functools import cache

from seam.messages.base import Invalid
from web.identity.types import EVERYTHING, FEATURES

OPEN = "open"  # to anyone, or guarded by a secret of its own
OWN = "own"  # to whoever can open the workspace or session, whatever their plan: export and erasure
ENTRY = "entry"  # to anyone with at least one feature

# Routes as the URL table spells them, with * for any text, and perhaps a method in front. The first match counts.
ROUTES = {
    OPEN: (
        "healthz",
        "metrics",
        "admin/*",
        ".well-known/oauth-protected-resource*",
        "w/account",
        "w/account/sign-in",
        "w/account/callback",
        "w/account/renew",
        "w/account/sign-out",
        "w/alerts/feed/<str:token>.atom",
        "w/alerts/confirm/<str:token>",
        "w/alerts/unsubscribe/<str:token>",
        "w/calendar/<str:token>.ics",
        "w/deleted/<slug:ticket>",
        "api/v1/deletions/<slug:ticket>",
        "views/deleted/<slug:ticket>",
        "api/v1/sessions/deletions/<slug:ticket>",
    ),
    OWN: (
        "w/open",
        "w/account/attach",
        "w/account/detach",
        "w/account/switch",
        "w/account/revoke-feeds",
        "GET w/settings",
        "w/settings/*",
        "w/privacy*",
        "w/tracker/export",
        "w/alerts/*/delete",
        "w/alerts/*/remove",
        "DELETE api/v1/workspace*",
        "GET api/v1/workspace/links",
        "api/v1/workspace/export",
        "api/v1/workspace/tracker/export",
        "api/v1/workspace/privacy*",
        "views/*delete",
        "views/replace-link",
        "views/frozen/*.json",
        "views/frozen/*/stop-sharing",
        "DELETE api/v1/session*",
        "api/v1/session/link",
        "GET api/v1/session/copies/<slug:result_id>",
    ),
    ENTRY: (
        "api/v1/schema",
        "api/v1/docs",
        "mcp/*",  # and each tool by the table below
        "w/",
        "w/new",
        "w/import",
        "w/settings",
        "w/profile",
        "w/mutes*",
        "GET w/alerts/settings",  # where alerts are deleted
        "GET api/v1/workspace/alerts",
        "api/v1/workspaces*",
        "api/v1/workspace",
        "api/v1/workspace/profile",
        "api/v1/workspace/links",
        "api/v1/workspace/mutes",
        "api/v1/suggest",
    ),
    "market": ("market*", "companies/*", "roles/*/benchmark", "api/v1/market/*", "api/v1/companies/*"),
    "resumes": ("w/resumes*", "w/learn*", "api/v1/workspace/resumes*", "api/v1/workspace/learn*"),
    "radar": ("w/radar*", "api/v1/workspace/radar*"),
    "tracker": ("w/tracker*", "api/v1/workspace/tracker/*"),
    "alerts": ("w/alerts*", "api/v1/workspace/alerts*"),
    "search": (
        "",
        "roles*",
        "ask",
        "progress",
        "views/*",
        "frozen/*",
        "w/search*",
        "w/roles/*",
        "w/ask",
        "api/v1/roles*",
        "api/v1/employers/ask",
        "api/v1/capture",
        "api/v1/session*",
        "api/v1/frozen/*",
        "api/v1/workspace/searches*",
        "api/v1/workspace/roles/*",
        "api/v1/workspace/why-not",
    ),
}

TOOLS = {
    ENTRY: ("get_profile", "update_profile", "list_mutes", "mute", "unmute", "remove_job", "remove_reminder"),
    "search": ("search_roles", "get_role", "similar_roles"),
    "market": ("get_company", "market_figures", "benchmark_ad"),
    "resumes": ("add_resume", "change_skills", "skill_gaps"),
    "radar": ("get_radar", "give_feedback"),
    "tracker": ("*_job", "list_jobs", "*_step", "*_reminder", "list_reminders", "dismiss_news", "get_funnel"),
}

# The gate narrows this for the length of a request. Commands and workers act for the operator.
granted: ContextVar[frozenset[str]] = ContextVar("granted", default=EVERYTHING)


class Locked(Invalid):
    def __init__(self, need: str | None) -> None:
        what = f"the feature “{FEATURES[need]}”" if need in FEATURES else "this"
        super().__init__(f"Your plan does not include {what}.")


def _look_up(table: dict[str, tuple[str, ...]], *names: str) -> str | None:
    matches = (need for need, patterns in table.items() for p in patterns for name in names if fnmatchcase(name, p))
    return next(matches, None)


@cache
def _route_need(method: str, route: str) -> str | None:
    return _look_up(ROUTES, route, f"{method} {route}")


def route_need(method: str, route: str) -> str | None:
    """OPEN, OWN, ENTRY or a feature. None for a route that the table leaves out."""
    return _route_need({"GET": "GET", "HEAD": "GET", "DELETE": "DELETE"}.get(method, "POST"), route)


def tool_need(name: str) -> str | None:
    return _look_up(TOOLS, name)


def allows(features: frozenset[str], need: str | None) -> bool:
    """What the table leaves out needs every feature."""
    if need is None:
        return features >= EVERYTHING
    return bool(features) if need == ENTRY else need in features


def require(feature: str | None) -> None:
    """For what a route does not tell: which tool is called, what a saved view shows, or what an import holds."""
    if not allows(granted.get(), feature):
        raise Locked(feature)
