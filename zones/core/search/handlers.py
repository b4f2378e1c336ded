from seam.dispatch import Handlers
from seam.messages.roles import GetChanges, GetCorpusState
from seam.messages.search import Explain, FindSimilar, GetCards, Search, Suggest
from zones.core.search import lookups, queries

HANDLERS: Handlers = {
    Search: queries.search,
    Suggest: queries.suggest,
    FindSimilar: lookups.similar_roles,
    GetCards: lookups.cards,
    GetChanges: lookups.changes,
    Explain: lookups.explain,
    GetCorpusState: lambda _: queries.corpus_state(),
}
