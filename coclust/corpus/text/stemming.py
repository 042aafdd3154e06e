"""Snowball's stemmers: NLTK's, and PyStemmer's for the languages that NLTK lacks."""

from collections.abc import Callable
from functools import cache, lru_cache

from coclust.corpus.text.languages import LANGUAGES
from coclust.corpus.text.spelling import regular_form, usual_spelling, without_case_marks

_BY_NLTK = (
    "ar",
    "da",
    "de",
    "en",
    "es",
    "fi",
    "fr",
    "hu",
    "it",
    "nl",
    "no",
    "pt",
    "ro",
    "ru",
    "sv",
)
_BY_PYSTEMMER = ("ca", "cs", "el", "et", "fa", "hi", "id", "lt", "pl", "sr", "ta", "tr")
# NLTK's endings are spelled with the letters of the old code pages.
_LEGACY_LETTERS = {"ro": str.maketrans("șț", "şţ"), "hu": str.maketrans("őű", "õû")}
_REMEMBERED_STEMS = 200_000


def has_nltk_stemmer(language: str) -> bool:
    return language in _BY_NLTK


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """A function from a lower-case word to its stem. Without a stemmer, words stay as they are."""
    # A new stemmer for each word: some carry state from word to word, and threads share this.
    if language in _BY_NLTK:
        from nltk.stem import snowball

        stemmer_class = getattr(snowball, f"{LANGUAGES[language]}Stemmer")
        letters = _LEGACY_LETTERS.get(language, {})

        def stem(word: str) -> str:
            return stemmer_class().stem(word.translate(letters) if letters else word) or word

    elif language in _BY_PYSTEMMER:
        from Stemmer import Stemmer

        def stem(word: str) -> str:
            return Stemmer(language, 0).stemWord(word) or word

    else:
        return str
    return stem


@cache
def term_finder(language: str, stem: bool, variants: bool) -> Callable[[str], str]:
    """A function from a form to what it shares with its inflections and variants."""
    # Without variants, the terms are those of the first release, which stored studies hold.
    stemmed = stemmer(language) if stem and (variants or has_nltk_stemmer(language)) else str

    @lru_cache(_REMEMBERED_STEMS)
    def term(form: str) -> str:
        if form.startswith("@"):
            return form
        if not variants:
            return stemmed(form)
        spelled = usual_spelling(regular_form(form, language) if stem else form, language)
        return without_case_marks(stemmed(spelled), language)

    return term
