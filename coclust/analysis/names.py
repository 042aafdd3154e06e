"""One id and one name for a cluster, wherever it is shown."""

from collections import Counter

import numpy as np
import pandas as pd

from coclust.algorithms.model import OTHER, Side
from coclust.analysis.base import base_of
from coclust.analysis.naming import theme_names
from coclust.analysis.words.tables import top_words
from coclust.run import Run
from coclust.themes.model import Definition

_APART: dict[Side, str] = {"doc": "Other", "word": "Loose words"}


def cluster_id(side: Side, cluster: int) -> str:
    """D3 is document cluster 3 in every table and export; W3 is word cluster 3."""
    if cluster == OTHER:
        return _APART[side]
    return f"{'D' if side == 'doc' else 'W'}{cluster}"


def cluster_names(run: Run, side: Side) -> dict[int, str]:
    """A name for every label in use: the user's, or else one made of the cluster's words.

    What belongs to no cluster comes last, so count clusters with `Clustering.ids`.
    """
    words, labels = top_words(run.unfiltered, side, 3), run.clustering.labels(side)
    made = theme_names(run.unfiltered) if side == "doc" and run.corpus.texts is not None else {}
    names = {
        cluster: run.themes.of(side, cluster).name
        or made.get(cluster)
        or ", ".join(words.get(cluster, ()))
        for cluster in run.clustering.ids(side)
    }
    if labels is not None and (labels == OTHER).any():
        names[OTHER] = _APART[side]
    return names


def cluster_titles(run: Run, side: Side) -> dict[int, str]:
    """Id and name together, such as "D3 tax, budget, deficit"."""
    return {
        cluster: name if cluster == OTHER else f"{cluster_id(side, cluster)} {name}".strip()
        for cluster, name in cluster_names(run, side).items()
    }


def theme_titles(run: Run) -> dict[int, str]:
    """A title for every theme, whatever the filter: also those with no documents of their own."""
    themes, titles = run.themes, cluster_titles(run, "doc")
    first_words = top_words(run.unfiltered, "doc", 1)
    for theme in set(themes.numbers("doc")) - set(titles):
        words = themes.definitions.get(theme, Definition()).words or [
            word for each in themes.sub_themes(theme) for word in first_words.get(each, ())
        ]
        name = themes.of("doc", theme).name or ", ".join(words[:3])
        titles[theme] = f"{cluster_id('doc', theme)} {name}".strip()
    return {theme: titles[theme] for theme in sorted(titles) if theme != OTHER}


def cluster_table(run: Run, side: Side) -> pd.DataFrame:
    """A row for each cluster; none for Other or the loose words."""
    labels, words = np.asarray(run.clustering.labels(side)), top_words(run, side)
    names = cluster_names(run, side)
    sizes = base_of(run).sizes(labels) if side == "doc" else Counter(labels.ravel().tolist())
    rows = [
        (
            cluster,
            cluster_id(side, cluster),
            names[cluster],
            sizes.get(cluster, 0),
            ", ".join(words.get(cluster, ())),
            run.themes.of(side, cluster).note,
        )
        for cluster in run.clustering.ids(side)
    ]
    return pd.DataFrame(rows, columns=["cluster", "id", "name", "size", "top_words", "note"])
