"""Giving the other documents their themes by what the user has taught."""

import numpy as np

from coclust.algorithms.classifier.ridge import CUT
from coclust.algorithms.model import OTHER
from coclust.analysis.coding.judged import as_lists, ids_of, judged
from coclust.analysis.coding.learner import all_scores, main_themes, taught_themes
from coclust.analysis.documents.checked_fit import checked_fit
from coclust.analysis.documents.mentions import machine_table, mention_table
from coclust.errors import InputError
from coclust.messages import counted
from coclust.run import Run
from coclust.themes.edits.labels import emptied, held_still, relabelled, tally, title, with_themes
from coclust.themes.edits.word_clusters import with_word_clusters


def learn(run: Run) -> tuple[Run, str]:
    taught, said, before = taught_themes(run), judged(run), run.clustering.doc_labels
    if not taught:
        raise InputError(
            "There is nothing to learn from yet. Code or move some documents, or define a theme "
            "by words that they use."
        )
    scores, after, ids = all_scores(run), held_still(run), ids_of(run)
    suggested = after.themes.suggested.written(ids, {}, as_lists(scores > CUT, ids, taught))
    after = with_themes(after, suggested=suggested)
    spoken = said.over(machine_table(after))
    if not run.settings.parameters.get("other", True):
        homeless = ~spoken.any(axis=1) & run.features.speaking
        spoken[np.ix_(homeless, taught)] = ~said.no[np.ix_(homeless, taught)]
    labels = np.where(said.placed, before, main_themes(scores, spoken, before, taught))
    after = relabelled(after, "doc", labels)
    lacks_words = run.clustering.word_labels is None and "word_clusters" in run.settings.parameters
    if lacks_words and (labels != OTHER).any():
        after, _ = with_word_clusters(after, run.settings.parameters["word_clusters"])
    return after, " ".join(_what_changed(run, after))


def mention_changes(run: Run, after: Run) -> tuple[np.ndarray, np.ndarray]:
    """Documents x themes: the mentions that are added, and those that are removed."""
    was, now = (mention_table(each).toarray() for each in (run, after))
    now = np.pad(now, ((0, 0), (0, was.shape[1] - now.shape[1])))
    return now & ~was, was & ~now


def _what_changed(run: Run, after: Run) -> list[str]:
    labels = after.clustering.doc_labels
    moved = labels[labels != run.clustering.doc_labels]
    said = ["Learn moved no document."]
    if len(moved):
        said = [f"Learn moved {counted(len(moved), 'document')}, to {tally(after, moved)}."]
    added, removed = (int(each.sum()) for each in mention_changes(run, after))
    if added or removed:
        said.append(f"It added {counted(added, 'mention')}, and removed {removed:,}.")
    return [*said, *reset_checks(run, after), *emptied(run, after)]


def reset_checks(run: Run, after: Run) -> list[str]:
    checked = {each.theme for each in run.themes.verdicts if each.random and each.theme >= 0}
    return [
        f"{title(run, theme)} changed so much that its checked fit starts again."
        for theme in sorted(checked)
        if checked_fit(run, theme) and not checked_fit(after, theme)
    ]
