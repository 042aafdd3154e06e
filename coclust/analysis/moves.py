"""Which documents an edit moved, and where."""

import pandas as pd

from coclust.run import Run


def moves(before: Run, after: Run) -> pd.DataFrame:
    """A row for each source and target theme, the most documents first. −1 is Other."""
    pairs = pd.DataFrame(
        {"source": before.clustering.doc_labels, "target": after.clustering.doc_labels}
    )
    moved = pairs[pairs["source"] != pairs["target"]]
    counts = moved.groupby(["source", "target"]).size().rename("documents").reset_index()
    return counts.sort_values("documents", ascending=False, kind="stable", ignore_index=True)
