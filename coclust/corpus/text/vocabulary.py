"""Chooses the words and phrases that become columns, and how each is shown."""

from collections import Counter
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from coclust import limits
from coclust.corpus.text.counting import (
    PHRASE_LENGTHS,
    Terms,
    matrix_columns,
    phrases_among,
    place_columns,
)
from coclust.corpus.text.phrases import find_phrases
from coclust.corpus.text.segmenters import GRAMMAR
from coclust.corpus.text.words import written_together
from coclust.corpus.text_settings import TextSettings
from coclust.errors import InputError


def choose_vocabulary(
    terms: Terms, documents: int, settings: TextSettings, rare_too: bool = False
) -> dict[str, str]:
    """Each chosen term with its commonest form, in the terms' alphabetical order.

    With `rare_too`, a text whose words are all too rare keeps one of them.
    """
    phrases = find_phrases(terms) if settings.phrases else []
    while True:
        names = list(dict.fromkeys([*terms.id_of, *terms.own_phrases.values(), *phrases]))[1:]
        columns, lengths = place_columns(terms, _numbered(names), phrases)
        counts = terms.tokens.count(columns, len(names))
        used_in = np.bincount(counts.indices, minlength=len(names))
        within = (used_in >= settings.min_df) & (used_in <= settings.max_df * documents)
        chosen = {names[column]: column for column in np.flatnonzero(within).tolist()}
        # A phrase outside the limits gives its words back.
        kept = [each for each in phrases if terms.own_phrases.get(each, each) in chosen]
        if kept == phrases:
            break
        phrases = kept
    if rare_too:
        for column in _last_words(counts, within, used_in * (used_in < settings.min_df), names):
            within[column], chosen[names[column]] = True, column

    # The user's stop words go last, so that they take nothing else away and bring nothing in.
    wanted = [term for term in sorted(chosen) if not _is_stopped(term, terms, settings)]
    if len(wanted) < len(chosen) or phrases_among(terms.dropped):
        used = np.bincount(
            matrix_columns(terms, _numbered(wanted))[0] + 1, minlength=len(wanted) + 1
        )
        wanted = [term for term, uses in zip(wanted, used[1:], strict=True) if uses]
    _check_size(len(wanted), terms, documents, settings)
    forms = written_forms(terms, np.where(np.append(within, False)[columns], columns, -1), lengths)
    return _told_apart({term: next(iter(forms[chosen[term]])) for term in wanted})


def written_forms(
    terms: Terms, columns: np.ndarray, lengths: np.ndarray
) -> dict[int, dict[str, int]]:
    """For each column, its forms and how often each is used, commonest first."""
    form_ids, shown = terms.tokens.form_ids, terms.shown
    is_single = (columns >= 0) & (lengths == 1)
    column_of_form = np.zeros(len(shown), int)
    column_of_form[form_ids[is_single]] = columns[is_single]
    singles = np.bincount(form_ids[is_single], minlength=len(shown))
    uses: Counter[tuple[int, str]] = Counter()
    for form_id in np.flatnonzero(singles).tolist():
        uses[int(column_of_form[form_id]), shown[form_id]] += int(singles[form_id])
    for length in PHRASE_LENGTHS:
        openings = np.flatnonzero((lengths == length) & (columns >= 0))
        written = np.column_stack([columns[openings], form_ids[openings[:, None] + range(length)]])
        for (column, *words), number in Counter(map(tuple, written.tolist())).items():
            uses[column, _as_written(terms, words)] += number
    forms: dict[int, dict[str, int]] = {}
    for (column, form), number in sorted(uses.items(), key=lambda each: (-each[1], each[0][1])):
        forms.setdefault(column, {})[form] = number
    return forms


def _as_written(terms: Terms, form_ids: list[int]) -> str:
    """An ending such as that of "children's rights" stays inside a phrase, but not at its ends."""
    words = [terms.tokens.forms[each][1].removeprefix(GRAMMAR) for each in form_ids]
    first, last = terms.shown[form_ids[0]], terms.shown[form_ids[-1]]
    words[0] = first + words[0].partition(first)[2]
    words[-1] = words[-1].partition(last)[0] + last
    return reduce(written_together, words)


def _is_stopped(term: str, terms: Terms, settings: TextSettings) -> bool:
    """A phrase goes with any of its words. A keyword is a whole."""
    return not terms.dropped.isdisjoint([term, *([] if settings.keyword_list else term.split())])


def _last_words(
    counts: csr_array, within: np.ndarray, rare_uses: np.ndarray, names: list[str]
) -> set[int]:
    """For each text with no word `within` the limits, its commonest rare one, or the longest."""
    lost = counts[np.flatnonzero(counts @ within.astype(float) == 0)]
    ranked = (
        [(rare_uses[each], len(names[each]), names[each], each) for each in row if rare_uses[each]]
        for row in np.split(lost.indices, lost.indptr[1:-1])
    )
    return {int(max(words)[-1]) for words in ranked if words}


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: column for column, name in enumerate(names)}


def _told_apart(vocabulary: dict[str, str]) -> dict[str, str]:
    """Two languages may write two terms alike."""
    seen: Counter[str] = Counter()
    for term, form in vocabulary.items():
        seen[form] += 1
        if seen[form] > 1:
            vocabulary[term] = f"{form} ({seen[form]})"
    return vocabulary


def _check_size(size: int, terms: Terms, documents: int, settings: TextSettings) -> None:
    if size == 0 and not terms.is_wanted().any():
        raise InputError(
            "The documents hold no words, only numbers, signs, stop words or codes for no answer. "
            "Choose another text column (--text-column), or keep some stop words (--keep-words)."
        )
    if size == 0:
        raise InputError(
            f"No word is left: of the {documents:,} documents, a word must occur in "
            f"at least {settings.min_df:,} and at most {settings.max_df:.0%}. Lower the minimum "
            "document frequency (--min-df) or raise the maximum document share (--max-df)."
        )
    if size > limits.MAX_WORDS:
        raise InputError(
            f"The vocabulary has {size:,} words, and the limit is {limits.MAX_WORDS:,}. "
            "Raise the minimum document frequency (--min-df)."
        )
