"""One wave of a study against those before it: how the themes changed, and which words rose."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.analysis.base import Base, base_of
from coclust.analysis.findings.columns import read_column
from coclust.analysis.findings.members import Members
from coclust.analysis.words.tables import hidden_mask
from coclust.corpus.text.words import fold
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run

FEWEST_DOCUMENTS = 4  # fewer are an anecdote, and testing them would only hide the others
_LEAST_RISE = 1.5


@dataclass(frozen=True, eq=False)
class WavePair:
    """One wave beside those before it, each as a part of the base."""

    name: str
    now: Base
    previous_name: str
    previous: Base  # the wave just before
    earlier: Base  # every wave before

    def with_now(self, before: Base) -> Base:
        return replace(self.now, inside=self.now.inside | before.inside)


def wave_names(run: Run, column: str) -> list[str]:
    """Those that have documents, in the order in which they joined."""
    if not column:
        return []
    read = read_column(run, column)
    return [
        read.values[code] for code in pd.unique(read.codes[base_of(run).rows_of(run.matrix.rows)])
    ]


def find_wave(run: Run, column: str, name: str = "") -> WavePair:
    """The wave called `name`, or else the latest."""
    names = wave_names(run, column)
    if len(names) < 2:
        raise InputError("There is only one wave with documents. Add another to compare them.")
    later = [fold(each) for each in names[1:]]
    if name and fold(name) not in later:
        raise InputError(f"“{name}” is not a wave that follows another: {listed(names[1:])}.")
    place = 1 + later.index(fold(name)) if name else len(later)
    read = read_column(run, column)
    order = pd.Index(names).get_indexer(pd.Index(read.values))[read.codes[run.matrix.rows]]
    now, previous, earlier = map(
        base_of(run).where, (order == place, order == place - 1, order < place)
    )
    return WavePair(names[place], now, names[place - 1], previous, earlier)


def change_table(found: Members, wave: WavePair) -> pd.DataFrame:
    """Each line's documents and share in the previous wave and in this one, largest rise first.

    `change` is the difference of the shares, and `mark` its sign if it is beyond chance.
    Sub-themes follow their `parent`.
    """
    table = found.tested(lambda lines: _compared(lines, wave.previous, wave)).reset_index(drop=True)
    table = pd.concat([found.lines[["cluster", "title", "parent"]], table], axis=1)
    head = pd.Index(table["cluster"]).get_indexer(table["parent"].fillna(table["cluster"]))
    change = table["change"].to_numpy()
    order = np.lexsort((-change, table["parent"].notna(), head, -change[head]))
    return table.iloc[order].reset_index(drop=True)


def rising_words(run: Run, wave: WavePair) -> pd.DataFrame:
    """The words that more documents use than in earlier waves, beyond chance: clearest first."""
    before, now = wave.earlier.users(run.matrix.counts), wave.now.users(run.matrix.counts)
    columns = np.flatnonzero((before + now >= FEWEST_DOCUMENTS) & ~hidden_mask(run))
    table = _compared((run.matrix.counts[:, columns] != 0).astype(int), wave.earlier, wave)
    table.insert(0, "word", pd.Series([run.matrix.words[each] for each in columns], dtype="str"))
    table = table.assign(column=columns, gain=gain(table["share"], table["share_before"], wave))
    rose = (table["mark"] > 0) & (table["share"] >= _LEAST_RISE * table["share_before"])
    table = table[rose].sort_values("gain", ascending=False, kind="stable", ignore_index=True)
    return table.drop(columns=["mark", "gain"])


def gain(share: np.ndarray, share_before: np.ndarray, wave: WavePair) -> np.ndarray:
    """High for a word that is common now and was rare. An unseen word counts as half a use."""
    floor = 0.5 / wave.earlier.size
    return share * np.log(np.maximum(share, floor) / np.maximum(share_before, floor))


def _compared(lines: csr_array, before: Base, wave: WavePair) -> pd.DataFrame:
    share_before, share = before.share(lines), wave.now.share(lines)
    return pd.DataFrame(
        {
            "documents_before": before.count(lines),
            "documents": wave.now.count(lines),
            "share_before": share_before,
            "share": share,
            "change": share - share_before,
            "mark": wave.with_now(before).marks(lines, wave.now.inside)[:, 0],
        }
    )
