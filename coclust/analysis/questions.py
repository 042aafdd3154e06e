"""The teaching queue: the documents whose answer would help Learn most."""

import numpy as np
import pandas as pd

from coclust.algorithms.teaching.asking import most_telling
from coclust.algorithms.teaching.learning import beliefs
from coclust.analysis.space import run_neighbourhood
from coclust.analysis.taught import is_placed, lesson_of
from coclust.run import Run


def questions(run: Run, count: int = 10) -> pd.DataFrame:
    """A row a question: the corpus row, its theme, and the two likeliest answers. −1 is Other."""
    neighbourhood, (lesson, ids) = run_neighbourhood(run), lesson_of(run)
    believed = beliefs(neighbourhood, lesson)
    docs = most_telling(neighbourhood, lesson, believed, np.flatnonzero(~is_placed(run)), count)
    likeliest = ids[np.argsort(-believed[docs], axis=1, kind="stable")]
    return pd.DataFrame(
        {
            "document": run.matrix.rows[docs],
            "theme": run.clustering.doc_labels[docs],
            "guess": likeliest[:, 0],
            "runner_up": likeliest[:, min(1, len(ids) - 1)],
        }
    )
