"""The documents that have nothing to say. They are in the base, and in no theme."""

from collections import Counter

import numpy as np

from coclust.algorithms.model import OTHER
from coclust.cache import cached
from coclust.corpus.model import NOTHING_TO_SAY, TermMatrix
from coclust.corpus.text.no_answer import wording
from coclust.run import Run


def says_nothing(run: Run) -> np.ndarray:
    """For each document. One that has been given a theme says something after all."""
    return _judged_so(run.matrix) & (run.clustering.doc_labels == OTHER)


def fits_no_theme(run: Run) -> np.ndarray:
    """The documents that are shown as Other."""
    return ~_judged_so(run.matrix) & (run.clustering.doc_labels == OTHER)


def commonest_wordings(run: Run, chosen: np.ndarray) -> list[tuple[str, int]]:
    """The wordings of the `chosen` documents, each as it is most often written, with its count."""
    spellings: dict[str, Counter[str]] = {}
    for row in run.matrix.rows[chosen] if run.corpus.texts else ():
        text = " ".join((run.corpus.texts or ())[row].split())
        spellings.setdefault(wording(text), Counter())[text] += 1
    found = [(each.most_common(1)[0][0], each.total()) for each in spellings.values()]
    return sorted(found, key=lambda each: -each[1])


@cached()
def _judged_so(matrix: TermMatrix) -> np.ndarray:
    return np.array([matrix.status[row] == NOTHING_TO_SAY for row in matrix.rows], bool)
