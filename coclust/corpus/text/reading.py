"""A corpus's languages and tokens, kept so that a new setting or a search need not read it."""

from collections import Counter
from collections.abc import Sequence

from coclust.cache import cached
from coclust.corpus.model import Corpus, TermMatrix
from coclust.corpus.text.identification import language_among, languages_in
from coclust.corpus.text.languages import AUTO
from coclust.corpus.text.tokens import Tokens, tokenise
from coclust.progress import OnStep, ignore_step


@cached(lambda corpus, chosen: (corpus.digest, chosen), size=6)
def row_languages(corpus: Corpus, chosen: str) -> tuple[str, ...]:
    """Each document's language, as chosen or as read off the texts; "" if it takes no part."""
    texts = _taking_part(corpus)
    languages = languages_in(texts) if chosen == AUTO else (chosen,)
    rows = zip(texts, corpus.left_out, strict=True)
    return tuple("" if why else language_among(text, languages) for text, why in rows)


def commonest_first(languages: Sequence[str]) -> tuple[str, ...]:
    return tuple(code for code, _ in Counter(languages).most_common() if code)


@cached()
def languages_of(matrix: TermMatrix) -> tuple[str, ...]:
    """The languages that the matrix was counted in, its main one first."""
    return tuple(dict.fromkeys([matrix.language, *commonest_first(matrix.languages)]))


@cached(
    lambda corpus, languages, *_: (corpus.digest, languages),
    entries=lambda tokens: len(tokens.form_ids),
)
def corpus_tokens(
    corpus: Corpus, languages: tuple[str, ...], on_step: OnStep = ignore_step
) -> Tokens:
    """A text for each document; one that takes no part is empty."""
    return tokenise(_taking_part(corpus), languages, on_step)


def matrix_tokens(corpus: Corpus, matrix: TermMatrix) -> Tokens:
    """The tokens that `matrix` was counted from."""
    return corpus_tokens(corpus, matrix.languages or row_languages(corpus, matrix.language))


def _taking_part(corpus: Corpus) -> list[str]:
    rows = zip(corpus.texts or (), corpus.left_out, strict=True)
    return ["" if why else text for text, why in rows]
