"""What γ does: aIBCC's merges from the same seed clusters, under several γ."""

import numpy as np
import pandas as pd

from coclust.analysis.names import cluster_names
from coclust.analysis.steps import step_table
from coclust.cache import cached
from coclust.lessons.material import TOPICS, teaching
from coclust.messages import counted
from coclust.run import Run

GAMMAS = (0.25, 1.0, 4.0)
_SEEDS = 18  # as many on each side, so that γ alone tilts the path


@cached(size=8 * len(GAMMAS))
def _merged(seed: int, gamma: float) -> Run:
    seeds = {"doc_seeds": _SEEDS, "word_seeds": _SEEDS}
    return teaching().fit(method="aibcc", doc_clusters=TOPICS, gamma=gamma, seed=seed, **seeds)


@cached(size=8)
def trajectories(seed: int) -> pd.DataFrame:
    """A row for each γ and merge. Merge 0 is the seeds, and has no side."""
    tables = []
    for gamma in GAMMAS:
        steps = step_table(_merged(seed, gamma).clustering.steps)
        side = np.where(steps["doc_clusters"].diff() < 0, "doc", "word")
        tables.append(steps.assign(gamma=gamma, merge=steps.index, side=["", *side[1:]]))
    return pd.concat(tables, ignore_index=True)


def cuts(table: pd.DataFrame) -> pd.DataFrame:
    """For each γ, the first row with as many document clusters as there are topics."""
    return table[table["doc_clusters"] == TOPICS].groupby("gamma").first()


def verdict(table: pd.DataFrame) -> list[str]:
    left = cuts(table)["word_clusters"]
    return [
        f"At {TOPICS} document clusters, γ = {left.index[0]:g} leaves "
        f"{counted(left.iloc[0], 'word cluster')} "
        f"and γ = {left.index[-1]:g} leaves {left.iloc[-1]}."
    ]


@cached(size=16)
def describe_merges(seed: int, gamma: float) -> list[str]:
    """A line for the seeds, then for each merge: which two clusters join, and at what cost."""
    run = _merged(seed, gamma)
    tree, steps = run.clustering.tree, step_table(run.clustering.steps)
    assert tree is not None
    counts = list(zip(steps["doc_clusters"].tolist(), steps["word_clusters"].tolist(), strict=True))
    lines = ["The start: {} small clusters of documents and {} of words.".format(*counts[0])]
    for before, of_docs, pair, cost in zip(
        counts[:-1], tree.merges_docs, tree.pairs, tree.costs, strict=True
    ):
        cut = run.cut(*before)
        names = cluster_names(cut, "doc" if of_docs else "word")
        seeds = tree.doc_seeds if of_docs else tree.word_seeds
        labels = np.asarray(cut.clustering.labels("doc" if of_docs else "word"))
        kept, joined = (names[labels[seeds == each][0]] for each in pair)
        lines.append(
            f"{'Documents on' if of_docs else 'The words'} “{joined}” join "
            f"{'those on ' if of_docs else ''}“{kept}”. Cost: {cost:.3f} nats."
        )
    return lines
