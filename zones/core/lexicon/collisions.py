"""How likely a spelling is to be everyday language and not a skill, on wordfreq's Zipf scale."""

from functools import lru_cache

from seam.skills.spelling import fold, singular

# Ads come in many languages, and a tool's name can be a common word in any of them.
_OTHER_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "sv", "da", "pl")
_PER_EXTRA_WORD = 0.9
_GRAMMAR = 5.9  # commoner words, such as "of" and "the", make a phrase no rarer
# However rare, a few letters abbreviate many things.
_SHORT = {1: 7.0, 2: 5.0, 3: 4.0, 4: 2.5}


def commonness(text: str) -> float:
    """A phrase is as common as its rarest word, less a step for each other word."""
    words = fold(text).split()
    scores = [_zipf(word) for word in words] or [_SHORT[1]]
    others = max(sum(score < _GRAMMAR and len(word) > 1 for word, score in zip(words, scores, strict=False)) - 1, 0)
    return max(min(scores) - others * _PER_EXTRA_WORD, _SHORT.get(sum(map(len, words)), 0))


@lru_cache(maxsize=100_000)
def _zipf(word: str) -> float:
    from wordfreq import zipf_frequency

    if word.isdigit():
        return _GRAMMAR
    # The matcher reads plurals too.
    english = (zipf_frequency(form, "en") for form in {word, singular(word), f"{word}s"})
    return max(*english, *(zipf_frequency(word, language, "small") for language in _OTHER_LANGUAGES))
