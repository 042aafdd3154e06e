"""The teaching queue: the documents whose answer would help Learn most."""

import numpy as np
import pandas as pd

from coclust.algorithms.learning.asking import most_telling
from coclust.algorithms.learning.beliefs import beliefs
from coclust.run import Run
from coclust.themes.learning.examples import guidance_of, is_placed, run_neighbourhood


def questions(run: Run, count: int = 10) -> pd.DataFrame:
    """A row a question: the corpus row, its theme, and the two likeliest answers. −1 is Other."""
    neighbourhood, (guidance, ids) = run_neighbourhood(run), guidance_of(run)
    # In a large corpus, the sample that the graph rests on has questions enough.
    placed = is_placed(run)
    some = np.union1d(neighbourhood.anchors, np.flatnonzero(placed))
    neighbourhood, guidance = neighbourhood.among(some), guidance.among(some)
    believed = beliefs(neighbourhood, guidance)
    asked = most_telling(neighbourhood, guidance, believed, np.flatnonzero(~placed[some]), count)
    docs, likeliest = some[asked], ids[np.argsort(-believed[asked], axis=1, kind="stable")]
    return pd.DataFrame(
        {
            "document": run.matrix.rows[docs],
            "theme": run.clustering.doc_labels[docs],
            "guess": likeliest[:, 0],
            "runner_up": likeliest[:, min(1, len(ids) - 1)],
        }
    )
