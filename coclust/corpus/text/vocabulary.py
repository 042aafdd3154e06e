"""Chooses the words and phrases that become columns, and how each is shown."""

import numpy as np

from coclust import limits
from coclust.corpus.text.counting import GAP, Tokens, pair_codes, places_in
from coclust.corpus.text.words import WordRules
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError

_PHRASE_MIN_COUNT = 3
_PHRASE_MIN_NPMI = 0.3


def choose_vocabulary(tokens: Tokens, rules: WordRules, settings: TextSettings) -> dict[str, str]:
    """Each chosen term with its commonest form, in the terms' alphabetical order."""
    term_ids = tokens.term_ids()
    chosen = _within_limits(tokens, term_ids, len(tokens.terms), settings)
    chosen[GAP] = False
    vocabulary: dict[str, str] = {}
    uses = np.bincount(tokens.form_ids, minlength=len(tokens.forms))
    ranked = zip((-uses).tolist(), tokens.forms, tokens.term_of_form.tolist(), strict=True)
    for _, form, term_id in sorted(each for each in ranked if chosen[each[2]]):
        vocabulary.setdefault(tokens.terms[term_id], form)
    if settings.phrases:
        phrases = _phrases(tokens, term_ids, settings)
        vocabulary |= {term: phrases[term] for term in phrases.keys() - rules.dropped_terms}
    _check_size(len(vocabulary), tokens, settings)
    return dict(sorted(vocabulary.items()))


def _within_limits(
    tokens: Tokens, columns: np.ndarray, width: int, settings: TextSettings
) -> np.ndarray:
    counts = tokens.count(columns, width)
    documents = np.bincount(counts.indices, minlength=width)
    return (documents >= settings.min_df) & (documents <= settings.max_df * counts.shape[0])


def _phrases(tokens: Tokens, term_ids: np.ndarray, settings: TextSettings) -> dict[str, str]:
    """Neighbours that occur together far more often than by chance."""
    size = len(tokens.terms)
    codes = pair_codes(term_ids, size)
    is_pair = (term_ids != GAP) & (np.roll(term_ids, -1) != GAP)
    pairs, together = np.unique(codes[is_pair], return_counts=True)
    first, second = np.divmod(pairs, size)
    alone = np.bincount(term_ids, minlength=size).astype(float)
    total = alone[GAP + 1 :].sum()
    npmi = np.log(together * total / (alone[first] * alone[second])) / np.log(total / together)
    pairs = pairs[(together >= _PHRASE_MIN_COUNT) & (npmi >= _PHRASE_MIN_NPMI) & (first != second)]

    columns = places_in(pairs, codes)
    chosen = np.append(_within_limits(tokens, columns, len(pairs), settings), False)
    written = pair_codes(tokens.form_ids, len(tokens.forms))[chosen[columns]]
    spellings, uses = np.unique(written, return_counts=True)
    phrases: dict[str, str] = {}
    for code in spellings[np.argsort(-uses, kind="stable")]:
        form_ids = divmod(code, len(tokens.forms))
        term = " ".join(tokens.terms[tokens.term_of_form[each]] for each in form_ids)
        phrases.setdefault(term, " ".join(tokens.forms[each] for each in form_ids))
    return phrases


def _check_size(size: int, tokens: Tokens, settings: TextSettings) -> None:
    if len(tokens.terms) == 1:
        raise InputError(
            "The documents hold no words, only numbers, signs or stop words. Choose another "
            "text column (--text-column), or keep some stop words (--keep-words)."
        )
    if size == 0:
        raise InputError(
            f"No word is left: of the {len(tokens.starts) - 1:,} documents, a word must occur in "
            f"at least {settings.min_df:,} and at most {settings.max_df:.0%}. Lower the minimum "
            "document frequency (--min-df) or raise the maximum document share (--max-df)."
        )
    if size > limits.MAX_WORDS:
        raise InputError(
            f"The vocabulary has {size:,} words, and the limit is {limits.MAX_WORDS:,}. "
            "Raise the minimum document frequency (--min-df)."
        )
