"""One word: finding it, its neighbours, and where it is used."""

import re
from collections.abc import Collection
from difflib import get_close_matches

import numpy as np
import pandas as pd
from scipy.sparse import csc_array

from coclust.analysis.base import base_of
from coclust.analysis.names import cluster_id, cluster_titles
from coclust.analysis.words.tables import has_phrases, word_table
from coclust.cache import cached
from coclust.corpus.text.reading import languages_of
from coclust.corpus.text.words import fold, word_rules
from coclust.run import Run, by_features

_SHARED_START = 5  # letters
_LEAST_MEMBERSHIP = 0.005
_SEARCH_SIGNS = re.compile(r'[*"“”]|(?:^|\s)-|\bOR\b')


@cached(by_features)
def columns_of(run: Run) -> csc_array:
    """The counts, stored so that a word's column is quick to take."""
    return run.matrix.counts.tocsc()


@cached(by_features)
def _folded_words(run: Run) -> list[str]:
    return [_tidy(word) for word in run.matrix.words]


def _tidy(word: str) -> str:
    return " ".join(fold(word).split())


def find_word(run: Run, typed: str) -> int | None:
    """The column of a word or phrase, typed in any case and any form of its stem."""
    if typed in run.matrix.words:
        return run.matrix.words.index(typed)
    if _tidy(typed) in _folded_words(run):
        return _folded_words(run).index(_tidy(typed))
    if run.corpus.texts is None or _SEARCH_SIGNS.search(typed):
        return None
    for language in languages_of(run.matrix):
        rules = word_rules(language, run.settings.text, run.matrix.language)
        column = run.matrix.column_of_term.get(rules.term_of(typed))
        if column is not None:
            return column
    return None


def why_missing(run: Run, typed: str) -> str:
    """Why `find_word` found nothing."""
    if _tidy(typed) in run.matrix.stop_words:
        return f"“{typed}” is a stop word, so it takes no part in the clusters."
    if run.corpus.texts is None:
        return f"The table has no column called “{typed}”."
    if _SEARCH_SIGNS.search(typed):
        return f"{typed} is a search, so it has no word cluster of its own."
    if len(typed.split()) > 1:
        return f"“{typed}” was not counted as one phrase, so it has no cluster of its own."
    return f"“{typed}” is not among the clustered words: it is absent, too rare or too common."


def spelled_alike(run: Run, typed: str, count: int = 6) -> list[int]:
    """Columns that start as a word of `typed` does or, failing that, differ by a slip."""
    words, documents = _folded_words(run), word_table(run)["documents"].to_numpy()
    typed, own = _tidy(typed), find_word(run, typed)
    starts = tuple(part[:_SHARED_START] for part in typed.split() if len(part) > 2)
    found = [column for column, word in enumerate(words) if word.startswith(starts)]
    if not found:
        initial = [word for word in words if word[:1] == typed[:1]]
        found = [words.index(word) for word in get_close_matches(typed, initial, count, 0.75)]
    return sorted(
        set(found) - with_phrases(run, [] if own is None else [own]),
        key=lambda column: (-documents[column], column),
    )[:count]


def with_phrases(run: Run, columns: Collection[int]) -> set[int]:
    """`columns`, and the phrases that hold their words: a phrase counts in place of its words."""
    if not has_phrases(run):
        return set(columns)
    terms = {run.matrix.terms[column] for column in columns}
    holding = (not terms.isdisjoint(term.split()) for term in run.matrix.terms)
    return {*columns, *(column for column, holds in enumerate(holding) if holds)}


def uses_word(run: Run, *columns: int) -> np.ndarray:
    """For each document, whether it is in the base and has any of these words."""
    return base_of(run).inside & (columns_of(run)[:, list(columns)].sum(axis=1) > 0)


def nearest_words(run: Run, column: int, count: int = 12) -> pd.DataFrame:
    """The words that share its documents most: the correlation (φ) of their presence with its."""
    present, total = uses_word(run, column), base_of(run).size
    alone = word_table(run)["documents"].to_numpy(float)
    together = base_of(run).where(present).users(run.matrix.counts)
    spread = np.sqrt(alone * (total - alone))
    # One shared document is taken off, so that rare words do not lead by accident.
    excess = total * (together - 1) - alone * alone[column]
    closeness = excess / np.maximum(spread * spread[column], 1e-9)
    closeness[column] = 0
    best = np.argsort(-closeness, kind="stable")[:count]
    best = best[closeness[best] > 0]
    return pd.DataFrame({"column": best, "closeness": closeness[best], "together": together[best]})


def word_spread(run: Run, found: np.ndarray) -> pd.DataFrame:
    """The share of each document cluster's documents that are `found`, highest first."""
    base, labels = base_of(run), run.clustering.doc_labels
    table = pd.DataFrame(base.where(found).sizes(labels).items(), columns=["cluster", "documents"])
    table["share"] = [base.where(labels == each).share(found) for each in table["cluster"]]
    table["title"] = table["cluster"].map(cluster_titles(run, "doc"))
    return table.sort_values("share", ascending=False)


def word_memberships(run: Run, column: int) -> pd.DataFrame | None:
    """p(word cluster | word), highest first, if the run is soft."""
    if run.clustering.word_memberships is None:
        return None
    shares = run.clustering.word_memberships[column].astype(float)
    table = pd.DataFrame({"cluster": np.arange(len(shares)), "share": shares})
    titles = cluster_titles(run, "word")
    table["title"] = [
        titles.get(cluster, cluster_id("word", cluster)) for cluster in table["cluster"]
    ]
    return table[shares >= _LEAST_MEMBERSHIP].sort_values("share", ascending=False)
