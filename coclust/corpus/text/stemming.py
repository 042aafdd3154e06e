"""NLTK's Snowball stemmers."""

from collections.abc import Callable
from functools import cache, lru_cache

from coclust.corpus.text.languages import stemmer_name

_REMEMBERED_STEMS = 200_000


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem. Without a stemmer, words stay as they are."""
    name = stemmer_name(language)
    if not name:
        return str
    from nltk.stem import snowball

    stemmer_class = getattr(snowball, f"{name}Stemmer")

    @lru_cache(_REMEMBERED_STEMS)
    def stem(word: str) -> str:
        # A new stemmer each time, since the Arabic one carries state from word to word.
        return stemmer_class().stem(word) or word

    return stem
