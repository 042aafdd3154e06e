"""What the user's teaching says of any document: a score for each theme. See docs/learn.md.

A first guess comes from the draft, the theme's words and the reach of its examples. A regression on
the verdicts then corrects it. Learn's earlier results play no part, so twice is the same as once.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from coclust.algorithms.classifier.points import Points
from coclust.algorithms.classifier.reach import FEW, Reach
from coclust.algorithms.classifier.ridge import CUT, Ridge
from coclust.algorithms.model import OTHER
from coclust.analysis.coding.described import stand_ins
from coclust.analysis.coding.judged import judged, leaves
from coclust.analysis.coding.plotted import MOST, in_bands, plot_of, points_of, reach_of, reached
from coclust.analysis.documents.mentions import drafted_table, hit_table, unless_moved
from coclust.cache import cached
from coclust.run import Run, by_features
from coclust.themes.placing import Texts

_MOVE_WEIGHT = 0.5  # of a verdict on one theme alone; a document that is coded in full has 1
_STAYING = 0.1  # by so much another theme must lead, to become a document's main one


@dataclass(frozen=True, eq=False)
class Learner:
    """Its tables are documents x theme numbers."""

    reach: Reach | None
    reaching: np.ndarray  # the themes that `reach` has columns for. OTHER may be the last
    ridge: Ridge | None = None
    judged_docs: np.ndarray | None = None
    judged_scores: np.ndarray | None = None

    def guesses(self, run: Run, points: Points, given: np.ndarray) -> np.ndarray:
        guesses = np.column_stack([given, np.zeros(len(given))])  # with a column for OTHER
        if self.reach:
            found = reached(run, self.reach, points)
            guesses[:, self.reaching] = np.maximum(guesses[:, self.reaching], found)
        return guesses[:, :-1]

    def scores(self, run: Run, points: Points, given: np.ndarray) -> np.ndarray:
        """`given` is what the draft and the themes' words say of these points."""
        guesses = self.guesses(run, points, given)
        return self.ridge.scores(points, guesses) if self.ridge else guesses


def by_teaching(run: Run) -> tuple[Hashable, ...]:
    """All that a score depends on. Names and notes are not among it."""
    themes, labels = run.themes, run.clustering.doc_labels.tobytes()
    defined = tuple(themes.definitions.items())
    return by_features(run, themes.suggested, themes.verdicts, defined, tuple(leaves(run)), labels)


def taught_themes(run: Run) -> list[int]:
    """Those that Learn may change: the ones with a verdict or a definition, if not strict."""
    said, definitions = judged(run), run.themes.definitions
    is_judged = (said.yes | said.no).any(axis=0)
    return [
        theme
        for theme in leaves(run)
        if theme not in run.themes.strict
        and (is_judged[theme] or (theme in definitions and not definitions[theme].is_blank))
    ]


@cached(by_teaching)
def learner_of(run: Run) -> Learner:
    said, drafted, words = judged(run), drafted_table(run), hit_table(run)
    learner = _with_reach(run)
    is_moved = ~said.coded & (said.placed | (said.yes | said.no).any(axis=1))
    rng, labels = np.random.default_rng(0), run.clustering.doc_labels
    docs = np.concatenate(
        [rng.permutation(np.flatnonzero(each)) for each in (said.coded, is_moved)]
    )
    if not len(docs := docs[:MOST]):
        return learner
    points, coded = points_of(run, docs), said.coded[docs]
    guesses = learner.guesses(run, points, (drafted | words)[docs])
    # A moved document speaks of what it is shown with. Of a coded one, only the verdicts tell.
    shown = said.over(unless_moved(run, drafted) | words)[docs]
    answers = np.where((said.placed[docs] & ~coded)[:, None], shown, guesses)
    answers[coded] = np.nan
    answers[said.yes[docs]], answers[said.no[docs]] = 1, 0
    # However many documents were moved to one theme, they weigh no more than a few.
    groups = np.where(coded, 0, labels[docs] + 2)
    weights = np.where(coded, 1, _MOVE_WEIGHT * np.minimum(FEW / np.bincount(groups)[groups], 1))
    ridge = Ridge.fit(points, guesses, answers, weights)
    own = np.where(coded[:, None], ridge.left_out, answers)
    return replace(learner, ridge=ridge, judged_docs=docs, judged_scores=own)


def _with_reach(run: Run) -> Learner:
    """Coded documents are no examples here, as the regression tests this guess against them."""
    said, taught = judged(run), taught_themes(run)
    examples = hit_table(run) | said.yes & ~said.coded[:, None]
    for theme, definition in run.themes.definitions.items():
        examples[:, theme] |= stand_ins(run, definition)
    barred = said.no & ~said.coded[:, None]
    themes = [theme for theme in taught if (examples & ~barred)[:, theme].any()]
    if not themes:
        return Learner(None, np.zeros(0, int))
    # What the draft adds to another theme's examples is too unsure to teach by.
    drafted = drafted_table(run) & ~examples.any(axis=1, keepdims=True)
    table = ((examples | unless_moved(run, drafted)) & ~barred)[:, themes]
    if (apart := said.placed & ~said.coded & (run.clustering.doc_labels == OTHER)).any():
        themes, table = [*themes, OTHER], np.column_stack([table, apart])
    return Learner(reach_of(run, table), np.array(themes))


def scores_of(run: Run, docs: np.ndarray) -> np.ndarray:
    """For some of the run's own documents. A coded one is scored as if it had not been coded."""
    learner, given = learner_of(run), drafted_table(run) | hit_table(run)
    if not (learner.reach or learner.ridge):
        return given[docs].astype(float)
    scores = np.zeros(given.shape, np.float32)
    for band, points in in_bands(run, docs):
        scores[band] = learner.scores(run, points, given[band])
    if learner.ridge:
        scores[learner.judged_docs] = learner.judged_scores
    return scores[docs]


@cached(by_teaching, size=2)
def all_scores(run: Run) -> np.ndarray:
    return scores_of(run, np.arange(len(run.matrix.rows)))


def new_scores(run: Run, texts: Texts, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The scores of new texts, and their draft, which is that of the document most like each."""
    plot = plot_of(run)
    points = plot.plotter.points(texts.counts, texts.meaning, texts.parts)
    bands = np.array_split(plot.outline.coordinates(points), 1 + len(points) // MOST)
    nearest = np.concatenate([(band @ plot.coordinates.T).argmax(axis=1) for band in bands])
    drafted = drafted_table(run)[plot.docs[nearest]] & ~points.is_blank[:, None]
    return learner_of(run).scores(run, points, drafted | words), drafted


def main_themes(
    scores: np.ndarray, spoken: np.ndarray, labels: np.ndarray, taught: list[int]
) -> np.ndarray:
    """The best of the themes that each document speaks of. An untaught theme keeps its members."""
    is_own = labels[:, None] == np.arange(scores.shape[1])
    best = np.where(spoken, scores + _STAYING * is_own, -np.inf).argmax(axis=1)
    return np.where(
        np.isin(labels, [*taught, OTHER]), np.where(spoken.any(axis=1), best, OTHER), labels
    )


def suggested_themes(run: Run, row: int) -> dict[int, bool]:
    """Every theme, the likeliest first, and whether to tick it for this corpus row."""
    themes, docs = leaves(run), np.flatnonzero(run.matrix.rows == row)
    scores = np.zeros(max(themes, default=0) + 1)
    if len(docs) and themes:
        scores = scores_of(run, docs)[0, : len(scores)] + hit_table(run)[docs[0], : len(scores)]
        scores += _STAYING * (np.arange(len(scores)) == run.clustering.doc_labels[docs[0]])
    for each in run.themes.by_row.get(row, ()):
        if each.theme in themes:
            scores[each.theme] = 3 + each.main if each.speaks else -1
    return {n: bool(scores[n] > CUT) for n in sorted(themes, key=lambda n: -scores[n])}
