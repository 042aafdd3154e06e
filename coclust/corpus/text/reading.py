"""A corpus's languages and tokens, kept so that a new setting or a search need not read it."""

from collections import Counter
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from coclust.cache import Cache
from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.text.identification import language_among, languages_in
from coclust.corpus.text.languages import AUTO
from coclust.corpus.text.tokens import Tokens, tokenise
from coclust.progress import OnStep, ignore_step

_languages = Cache(size=6)
_tokens = Cache(size=4, entries=lambda tokens: len(tokens.form_ids))
_used: WeakKeyDictionary[TermMatrix, tuple[str, ...]] = WeakKeyDictionary()


def row_languages(corpus: Corpus, chosen: str) -> tuple[str, ...]:
    """Each document's language, as chosen or as read off the texts; "" if it takes no part."""

    def identified() -> tuple[str, ...]:
        texts = _taking_part(corpus)
        languages = languages_in(texts) if chosen == AUTO else (chosen,)
        rows = zip(texts, corpus.left_out, strict=True)
        return tuple("" if why else language_among(text, languages) for text, why in rows)

    return _languages.get((corpus.digest, chosen), identified)


def commonest_first(languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(code for code, _ in Counter(languages).most_common() if code)


def languages_of(matrix: TermMatrix) -> tuple[str, ...]:
    """The languages that the matrix was counted in, its main one first."""
    if matrix not in _used:
        _used[matrix] = tuple(dict.fromkeys([matrix.language, *commonest_first(matrix.languages)]))
    return _used[matrix]


def corpus_tokens(
    corpus: Corpus, languages: tuple[str, ...], on_step: OnStep = ignore_step
) -> Tokens:
    """A text for each document; one that takes no part is empty."""
    return _tokens.get(
        (corpus.digest, languages), lambda: tokenise(_taking_part(corpus), languages, on_step)
    )


def matrix_tokens(corpus: Corpus, matrix: TermMatrix) -> Tokens:
    """The tokens that `matrix` was counted from."""
    return corpus_tokens(corpus, matrix.languages or row_languages(corpus, matrix.language))


def forget_tokens() -> None:
    _languages.clear()
    _tokens.clear()


def _taking_part(corpus: Corpus) -> list[str]:
    rows = zip(corpus.texts or (), corpus.left_out, strict=True)
    return ["" if why else text for text, why in rows]
