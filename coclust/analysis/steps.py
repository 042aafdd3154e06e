"""A fit's history as a table, whether it is finished or still running."""

from collections.abc import Iterable

import pandas as pd

from coclust.progress import Step


def step_table(steps: Iterable[Step]) -> pd.DataFrame:
    return pd.DataFrame([dict(step.values) for step in steps if step.values])


def first_split(annealing: pd.DataFrame) -> float | None:
    """The lowest α with more than one document cluster, if the path has reached one."""
    if annealing.empty:
        return None
    split = annealing.loc[annealing["doc_clusters"] > 1, "alpha"]
    return float(split.min()) if len(split) else None
