"""More words for a theme's definition."""

from collections.abc import Sequence

import numpy as np

from coclust.analysis.coding.plotted import plot_of
from coclust.analysis.words.tables import hidden_mask
from coclust.run import Run
from coclust.themes.learning.examples import hits, places
from coclust.themes.model import Definition

_LEAST_LIFT = 2


def suggested_words(
    run: Run,
    words: Sequence[str] = (),
    examples: Sequence[int] = (),
    theme: int | None = None,
    count: int = 10,
) -> list[str]:
    """Words that mark these documents and their neighbours, and would find some that `words` miss.

    The neighbours bring in synonyms, which seldom stand in one text with the words given.
    """
    if theme is not None:
        words = [*words, *run.themes.definitions.get(theme, Definition()).words]
    found = hits(run, words) > 0
    inside = found | (run.clustering.doc_labels == theme)
    inside[[doc for doc in places(run, examples) if doc >= 0]] = True
    if not inside.any():
        return []
    plot, belonging = plot_of(run), inside.astype(float)
    belonging[plot.docs] = np.maximum(inside[plot.docs], plot.links @ belonging[plot.docs])
    uses = (run.matrix.counts > 0).T.astype(float)
    within, documents, overall = uses @ belonging, uses.sum(axis=1), belonging.mean()
    precision = (within + 2 * overall) / (documents + 2)
    useful = precision >= min(_LEAST_LIFT * overall, (1 + overall) / 2)
    useful &= (uses @ ~found > 0) & ~hidden_mask(run)
    order = np.argsort(-np.sqrt(within) * (precision - overall), kind="stable")
    return [run.matrix.words[column] for column in order[useful[order]][:count]]
