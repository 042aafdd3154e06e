"""Which themes are mentioned together."""

import numpy as np
import pandas as pd

from coclust.analysis.findings.members import Members


def pair_table(mentions: Members) -> pd.DataFrame:
    """A row for each two themes that some document mentions both of, the commonest first.

    `share` is of the base, `of_theme` and `of_other` of each one's mentions, and `lift` is the
    share over what it would be if the two were unrelated. The larger of the two is the `theme`. A
    parent is left out, since its sub-themes are there.
    """
    lines, base = mentions.lines, mentions.base
    clusters, names = lines["cluster"].to_numpy(), lines["name"].to_numpy()
    places = np.flatnonzero((clusters >= 0) & ~np.isin(clusters, lines["parent"].dropna()))
    places = places[np.argsort(-mentions.shares[places], kind="stable")]
    table, shares = mentions.table[:, places], mentions.shares[places]
    both = base.crossed(table, table, weighted=True) / (base.weights.sum() or 1)
    one, two = np.triu(both, 1).nonzero()
    pairs = {
        "theme": clusters[places[one]],
        "name": names[places[one]],
        "other": clusters[places[two]],
        "other_name": names[places[two]],
        "documents": base.crossed(table, table)[one, two],
        "share": both[one, two],
        "of_theme": both[one, two] / shares[one],
        "of_other": both[one, two] / shares[two],
        "lift": both[one, two] / (shares[one] * shares[two]),
    }
    return pd.DataFrame(pairs).sort_values(
        "share", ascending=False, kind="stable", ignore_index=True
    )
