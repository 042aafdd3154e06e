"""Placing the other documents by what the user has taught."""

import numpy as np

from coclust.algorithms.learning.beliefs import beliefs
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.labels import (
    emptied,
    relabelled,
    tally,
)
from coclust.themes.edits.word_clusters import with_word_clusters
from coclust.themes.learning.examples import guidance_of, is_placed, run_neighbourhood


def learn(run: Run) -> tuple[Run, str]:
    (guidance, ids), before = guidance_of(run), run.clustering.doc_labels
    if len(ids) == 1 or not (guidance.examples.any() or guidance.barred.any()):
        raise InputError(
            "There is nothing to learn from yet. Move or check some documents, or define a "
            "theme by words that they use."
        )
    believed = beliefs(run_neighbourhood(run), guidance)
    if not run.settings.parameters.get("other", True):
        believed[:, -1] = 0
    labels = np.where(believed.any(axis=1), ids[believed.argmax(axis=1)], before)
    labels = np.where(is_placed(run), before, labels)
    for theme in np.setdiff1d(ids[guidance.vouched], labels):  # only the user ends a named theme
        labels[before == theme] = theme
    after, moved = relabelled(run, "doc", labels), labels[labels != before]
    if run.clustering.word_labels is None and "word_clusters" in run.settings.parameters:
        after, _ = with_word_clusters(after, run.settings.parameters["word_clusters"])
    if not len(moved):
        return after, "Learn moved no document."
    said = f"Learn moved {counted(len(moved), 'document')}, to {tally(after, moved)}."
    return after, " ".join([said, *emptied(run, after)])
