"""What became of the input: which rows and words were used, and why the others were not."""

from collections import Counter

import numpy as np
import pandas as pd

from coclust.corpus.model import CLUSTERED, Corpus, TermMatrix
from coclust.corpus.text.languages import LANGUAGES
from coclust.messages import counted


def account(corpus: Corpus, matrix: TermMatrix) -> str:
    """Such as "5,000 rows read, 4,712 clustered, 288 left out"."""
    parts = [f"{counted(len(corpus.source.table), 'row')} read"]
    if corpus.texts is not None and corpus.layout.passage_words:
        parts.append(f"cut into {counted(len(corpus.ids), 'passage')}")
    clustered = len(matrix.rows)
    parts += [f"{clustered:,} clustered", f"{len(corpus.ids) - clustered:,} left out"]
    return ", ".join(parts)


def language_summary(matrix: TermMatrix) -> str:
    """Such as "English", or "English (24), French (12)" by clustered documents."""
    if not matrix.languages:
        return LANGUAGES.get(matrix.language, "")
    sizes = Counter(dict.fromkeys(filter(None, matrix.languages), 0))
    sizes.update(matrix.languages[row] for row in matrix.rows)
    return ", ".join(f"{LANGUAGES[code]} ({size:,})" for code, size in sizes.most_common())


def reasons_left_out(matrix: TermMatrix) -> dict[str, int]:
    """How many documents each reason left out, commonest first."""
    return dict(Counter(each for each in matrix.status if each != CLUSTERED).most_common())


def word_totals(matrix: TermMatrix) -> pd.DataFrame:
    """The vocabulary, commonest word first."""
    totals = pd.DataFrame(
        {
            "word": matrix.words,
            "count": matrix.counts.sum(axis=0),
            "documents": np.bincount(matrix.counts.indices, minlength=len(matrix.words)),
        }
    )
    return totals.sort_values("count", ascending=False, kind="stable", ignore_index=True)
