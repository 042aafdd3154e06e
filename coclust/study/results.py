"""What a study gives: tables, figures and files."""

from collections.abc import Callable, Collection
from os import PathLike
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

import pandas as pd

from coclust.analysis.new_documents import assign_documents, layout_like
from coclust.analysis.scores import run_scores
from coclust.corpus.build import make_corpus
from coclust.errors import InputError
from coclust.store import exports
from coclust.store.archive import write_archive
from coclust.study.inputs import Data, changed_layout, read_wave
from coclust.study.keeping import Keeping
from coclust.study.sharing import copy_to_share
from coclust.workspace.parts import Ref
from coclust.workspace.records import Index

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class Results(Keeping):
    def themes(self) -> pd.DataFrame:
        """A row a theme: `cluster`, `name`, `note`, `documents`, `share` and more.

        Other is no theme and has no row, but its documents count in the base of each share.
        """
        return exports.themes_table(self.run)

    def documents(self) -> pd.DataFrame:
        """Your table, whole and in order, with each row's theme: the table of documents.csv.

        A row's position in it is the number by which `move` and `add_theme` know it.
        """
        return exports.documents_table(self.run)

    def words(self) -> pd.DataFrame:
        """Each word with its cluster, its `rank` there and its counts: the table of words.csv."""
        return exports.words_table(self.run)

    def scores(self) -> dict[str, float]:
        """`information_kept` and, with a label column, `nmi`, `accuracy`, `purity` and more."""
        return dict(run_scores(self.run))

    def plot(self, kind: str = "blocks") -> "Figure":
        """A Plotly figure, which a notebook displays.

        Parameters
        ----------
        kind : "blocks", "matrix" or "word_map", of your themes; or "annealing" or "trajectory",
            for which IBCC or aIBCC is fitted with the study's settings.

        Examples
        --------
        >>> study.plot("blocks").write_html("blocks.html")  # doctest: +SKIP
        """
        from coclust.study.plots import PLOTS, private

        if kind not in PLOTS:
            raise InputError(f"There is no plot called {kind}. Choose from {', '.join(PLOTS)}.")
        return private(PLOTS[kind](self))

    def assign(self, data: Data, text: str | Collection[str] | None = None) -> pd.DataFrame:
        """Place new documents in the themes, which do not change. `add` makes them part of it.

        Parameters
        ----------
        data : a path, a DataFrame or a list of texts.
        text : its text column, if that is not called as the study's is.

        Examples
        --------
        >>> study.assign(["Breakfast was cold."])["cluster_name"]  # doctest: +SKIP
        """
        run, source = self.run, read_wave(data).source.get()
        layout = layout_like(run, source)
        new = make_corpus(source, changed_layout(source, layout, text=text) if text else layout)
        return exports.beside_own_columns(run, new, assign_documents(run, new))

    def save(self, file: str | PathLike) -> None:
        """Write the whole study: every row and column of its files, its runs and its history."""
        if self.has_themes:
            self.catch_up()
        write_whole(file, lambda: self.workspace.to_bytes(self.id))

    def share(self, file: str | PathLike, columns: Collection[str] = ()) -> None:
        """Write a copy that holds the themes, the rows in use and their text, and nothing else.

        Parameters
        ----------
        columns : other columns to include.

        Examples
        --------
        >>> study.share("for-sam.coclust", columns=["rating"])  # doctest: +SKIP
        """
        write_whole(
            file, lambda: self.shared_bytes([columns] if isinstance(columns, str) else columns)
        )

    def shared_bytes(self, columns: Collection[str] = ()) -> bytes:
        run = self.run
        copy = copy_to_share(self.record, run, columns)
        return write_archive(Index({self.id: Ref.to(copy)}, self.id))


def write_whole(file: str | PathLike, make: Callable[[], bytes]) -> None:
    """An earlier file of that name is replaced only once the new one is complete."""
    target, data = Path(file), make()
    try:
        with NamedTemporaryFile(dir=target.parent, prefix=f"{target.name}.", delete=False) as draft:
            try:
                draft.write(data)
                draft.close()
                Path(draft.name).replace(target)
            finally:
                Path(draft.name).unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from error
