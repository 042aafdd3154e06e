"""Keyness: the words, or word clusters, that a group of documents uses more or less than the rest.

It counts the documents that have a word, so that one text which repeats it decides nothing.
"""

import numpy as np
import pandas as pd

from coclust.analysis.base import base_of
from coclust.analysis.findings.chance import FEWEST_TESTED, discoveries
from coclust.analysis.findings.groupings import Grouping
from coclust.analysis.findings.members import WORD_CLUSTERS, members
from coclust.analysis.words.tables import hidden_mask
from coclust.errors import InputError
from coclust.run import Run

WORDS = "words"
_UNSEEN = 0.5  # documents, in place of none, so that a ratio has a size


def theme_groups(run: Run) -> Grouping:
    """The themes, as if they were a column. A sub-theme's documents are its parent's too."""
    found = members(run)
    first = found.table.argmax(axis=1)
    return Grouping("theme", first, tuple(found.lines["title"]), several=found.table)


def keyword_table(run: Run, group: np.ndarray, of: str = WORDS) -> pd.DataFrame:
    """A row for each word or word cluster: the marked first, and then by what tells most.

    `item` is the word's column, or the cluster's number. `share` of the group's documents have it,
    against `elsewhere` of the rest, and `log_ratio` is log₂ of the one over the other. `mark` is
    its sign, where the difference is beyond chance.
    """
    base = base_of(run)
    if of == WORDS:
        counts = run.matrix.counts
        items = np.flatnonzero((base.users(counts) >= FEWEST_TESTED) & ~hidden_mask(run))
        lines, names = (counts[:, items] != 0).astype(int), [run.matrix.words[n] for n in items]
    elif of == WORD_CLUSTERS:
        found = members(run, of)
        items, lines, names = found.lines["cluster"].to_numpy(), found.table, found.lines["title"]
    else:
        raise InputError(f"“{of}” cannot be compared. Choose from: {WORDS}, {WORD_CLUSTERS}.")
    sides = base.where(group), base.where(~group)
    share, elsewhere = (side.share(lines) for side in sides)
    floored = [np.maximum(side.share(lines), _UNSEEN / max(side.size, 1)) for side in sides]
    ratio = np.log2(floored[0] / floored[1])
    ratio[ratio * (share - elsewhere) <= 0] = 0  # in a small group, the floor can reverse it
    signs, p = (each[:, 0] for each in base.compare(lines, group))
    table = pd.DataFrame(
        {
            "item": items,
            "word": pd.Series(list(names), dtype="str"),
            "documents": sides[0].count(lines),
            "share": share,
            "elsewhere": elsewhere,
            "log_ratio": ratio,
            "p": p,
            "mark": signs * discoveries(p),
        }
    )
    # By the ratio alone the rarest words would lead, and by the difference the commonest.
    order = np.lexsort((-(share - elsewhere) * ratio, table["mark"] == 0))
    return table.iloc[order].reset_index(drop=True)


def keywords(run: Run, groups: Grouping, of: str = WORDS) -> pd.DataFrame:
    """The marked rows of each group's table, those that it uses more before the others."""
    tables = [
        keyword_table(run, groups.having(level), of)
        .query("mark != 0")
        .sort_values("mark", ascending=False, kind="stable")
        .assign(group=level)
        for level in groups.levels
    ]
    columns = ["group", "word", "documents", "share", "elsewhere", "log_ratio", "p"]
    return pd.concat(tables, ignore_index=True)[columns]


def length_ratio(run: Run, group: np.ndarray) -> float:
    """The group's mean number of words over the rest's. Longer texts have more of every word."""
    lengths = np.diff(run.matrix.counts.indptr).astype(float)
    inside, outside = base_of(run).means(np.column_stack([group, ~group]), lengths)
    return float(inside / outside) if outside > 0 else 1.0
