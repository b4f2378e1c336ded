from seam.dispatch import Handlers
from seam.messages.lexicon import GetCredits, GetLexicon
from zones.core.lexicon.queries import get_credits, get_lexicon

HANDLERS: Handlers = {GetLexicon: get_lexicon, GetCredits: get_credits}
