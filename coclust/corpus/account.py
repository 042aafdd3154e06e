"""What became of the input: how its columns were read, and which rows and words were used."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from coclust.corpus.columns import Column, typed_column
from coclust.corpus.layout import hidden_columns
from coclust.corpus.model import NOTHING_TO_SAY, TAKING_PART, Corpus, TermMatrix
from coclust.corpus.text.languages import LANGUAGES
from coclust.messages import counted, listed


def account(corpus: Corpus, matrix: TermMatrix) -> str:
    """Such as "5,000 rows read, 4,712 clustered, 288 left out"."""
    parts = [f"{counted(len(corpus.source.table), 'row')} read"]
    if corpus.texts is not None and corpus.layout.passage_words:
        parts.append(f"cut into {counted(len(corpus.ids), 'passage')}")
    nothing = matrix.status.count(NOTHING_TO_SAY)
    parts.append(f"{len(matrix.rows) - nothing:,} clustered")
    if nothing:
        parts.append(f"{nothing:,} with nothing to say")
    return ", ".join([*parts, f"{len(corpus.ids) - len(matrix.rows):,} left out"])


def language_summary(matrix: TermMatrix) -> str:
    """Such as "English", or "English (24), French (12)" by clustered documents."""
    if not matrix.languages:
        return LANGUAGES.get(matrix.language, "")
    sizes = Counter(dict.fromkeys(filter(None, matrix.languages), 0))
    sizes.update(matrix.languages[row] for row in matrix.rows)
    return ", ".join(f"{LANGUAGES[code]} ({size:,})" for code, size in sizes.most_common())


def reasons_left_out(matrix: TermMatrix) -> dict[str, int]:
    """How many documents each reason left out, commonest first."""
    return dict(Counter(each for each in matrix.status if each not in TAKING_PART).most_common())


def other_columns(corpus: Corpus) -> list[str]:
    """All but the text and those that are hidden: the label and the metadata first."""
    layout = corpus.layout
    unused = {"", *layout.text_columns, *hidden_columns(corpus.source, layout)}
    names = dict.fromkeys([layout.label_column, *layout.metadata_columns, *corpus.table])
    return [name for name in names if name not in unused]


def column_table(corpus: Corpus, names: Sequence[str]) -> pd.DataFrame:
    """A row for each of these columns: its kind, its values in order, and the missing ones."""
    columns = [typed_column(corpus, name) for name in names]
    rows = [
        (each.shown_kind, _extent(each), listed(list(dict.fromkeys(each.missing))))
        for each in columns
    ]
    return pd.DataFrame(rows, pd.Index(names, name="column"), ["kind", "values", "missing"])


def _extent(column: Column) -> str:
    if column.dates is not None:
        days = column.dates.astype(
            "datetime64[Y]" if column.precision == "year" else "datetime64[D]"
        )
        return f"{np.nanmin(days)} to {np.nanmax(days)}"
    if column.kind != "category" and column.numbers is not None:
        return f"{np.nanmin(column.numbers):.15g} to {np.nanmax(column.numbers):.15g}"
    return listed(column.values[:-1], 8)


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
