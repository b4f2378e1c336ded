"""All that Core answers across the seam."""

from collections.abc import Callable
from typing import Any

from seam.messages.base import Request
from seam.messages.roles import GetCorpusState, GetRole
from seam.messages.search import FindSimilar, Search, Suggest
from zones.core.roles.queries import role_detail
from zones.core.search import queries as search

HANDLERS: dict[type[Request[Any]], Callable[[Any], Any]] = {
    Search: search.search,
    Suggest: search.suggest,
    FindSimilar: search.similar_roles,
    GetCorpusState: lambda _: search.corpus_state(),
    GetRole: lambda request: role_detail(request.id),
}
