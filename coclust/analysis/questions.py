"""The teaching queue: the documents whose answer would help Learn most."""

import numpy as np
import pandas as pd

from coclust.algorithms.teaching.asking import most_telling
from coclust.algorithms.teaching.learning import beliefs
from coclust.analysis.taught import is_placed, lesson_of, run_neighbourhood
from coclust.run import Run


def questions(run: Run, count: int = 10) -> pd.DataFrame:
    """A row a question: the corpus row, its theme, and the two likeliest answers. −1 is Other."""
    neighbourhood, (lesson, ids) = run_neighbourhood(run), lesson_of(run)
    # In a large corpus, the sample that the graph rests on has questions enough.
    placed = is_placed(run)
    some = np.union1d(neighbourhood.anchors, np.flatnonzero(placed))
    neighbourhood, lesson = neighbourhood.among(some), lesson.among(some)
    believed = beliefs(neighbourhood, lesson)
    asked = most_telling(neighbourhood, lesson, believed, np.flatnonzero(~placed[some]), count)
    docs, likeliest = some[asked], ids[np.argsort(-believed[asked], axis=1, kind="stable")]
    return pd.DataFrame(
        {
            "document": run.matrix.rows[docs],
            "theme": run.clustering.doc_labels[docs],
            "guess": likeliest[:, 0],
            "runner_up": likeliest[:, min(1, len(ids) - 1)],
        }
    )
