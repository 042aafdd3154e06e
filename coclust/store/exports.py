"""A run's results as the tables and the record that users take away."""

import platform
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd

from coclust.analysis.names import cluster_names, cluster_table
from coclust.analysis.scores import run_scores
from coclust.analysis.steps import step_table
from coclust.analysis.strength import document_strengths
from coclust.analysis.words import word_table
from coclust.corpus.model import Corpus
from coclust.run import Run
from coclust.store.replay import replay_command
from coclust.store.spreadsheets import excel_bytes

_LIBRARIES = ("coclust-explorer", "numpy", "scipy", "numba", "nltk", "pandas", "scikit-learn")
_MOST_COUNT_COLUMNS, _MOST_COUNT_CELLS = 1000, 5_000_000
_DECIMALS = 4


def documents_table(run: Run) -> pd.DataFrame:
    """The user's own table, whole and in order, with each row's cluster and status."""
    clustered = document_strengths(run).set_index("row").reindex(range(len(run.corpus.table)))
    added = clustered[["cluster", "strength"]].assign(status=run.matrix.status)
    return beside_own_columns(run, run.corpus, added)


def words_table(run: Run) -> pd.DataFrame:
    """Cluster by cluster, with the most informative words first."""
    words = word_table(run).sort_values(["cluster", "information"], ascending=[True, False])
    words.insert(2, "cluster_name", words["cluster"].map(cluster_names(run, "word")))
    return words.assign(count=_whole_if_possible(words["count"].to_numpy())).reset_index(drop=True)


def clusters_table(run: Run) -> pd.DataFrame:
    """The document clusters, then the word clusters, with the user's names and notes."""
    tables = [cluster_table(run, "doc").assign(of="documents")]
    if run.clustering.word_labels is not None:
        tables.append(cluster_table(run, "word").assign(of="words"))
    return pd.concat(tables).set_index(["id", "of"]).reset_index()


def steps_table(run: Run) -> pd.DataFrame:
    """The fit's history. A method that keeps none gives just the heading."""
    steps = step_table(run.clustering.steps).convert_dtypes()
    return steps.reset_index(names="step")


def workbook(run: Run) -> bytes:
    settings = [
        (name, ", ".join(value) if isinstance(value, tuple) else value)
        for name, value in run.settings.flat().items()
    ]
    return excel_bytes(
        {
            "Documents": documents_table(run),
            "Clusters": clusters_table(run),
            "Words": words_table(run),
            "Settings": pd.DataFrame(settings, columns=["setting", "value"]),
        }
    )


def run_record(run: Run) -> dict[str, Any]:
    """run.json: what went in, what came out, and what it ran on."""
    corpus, matrix = run.corpus, run.matrix
    return {
        "id": run.id,
        "settings": run.settings.flat(),
        "seed": run.settings.seed,
        "fingerprint": corpus.fingerprint,
        "input": {
            "name": corpus.source.name,
            "additional": corpus.additional_source and corpus.additional_source.name,
            "options": asdict(corpus.source.options),
            "layout": asdict(corpus.layout),
            "language": matrix.language,
            "rows": len(corpus.source.table),
            "documents": len(corpus.table),
            "clustered": len(matrix.rows),
            "words": len(matrix.words),
        },
        "doc_clusters": len(cluster_names(run, "doc")),
        "word_clusters": len(cluster_names(run, "word")) or None,
        "scores": run_scores(run),
        "seconds": run.seconds,
        "notes": run_notes(run),
        "command": replay_command(run),
        "versions": {"python": platform.python_version()}
        | {name: version(name) for name in _LIBRARIES},
    }


def run_notes(run: Run) -> list[str]:
    """What each stage wanted the user to know."""
    stages = run.corpus, run.matrix, run.features, run.clustering
    return list(dict.fromkeys(note for stage in stages for note in stage.notes))


def beside_own_columns(run: Run, corpus: Corpus, added: pd.DataFrame) -> pd.DataFrame:
    """The table of `corpus`, then `added`, whose `cluster` column gets the names from `run`."""
    added = added.astype({"cluster": "Int64"}).round(_DECIMALS).reset_index(drop=True)
    added.insert(1, "cluster_name", added["cluster"].map(cluster_names(run, "doc")))
    if corpus.layout.passage_words:
        added.insert(0, "passage", corpus.ids)
    own = _own_columns(corpus)
    taken = {name.strip().casefold() for name in own.columns}
    return pd.concat([own, added.rename(columns=lambda name: _free_name(name, taken))], axis=1)


def _own_columns(corpus: Corpus) -> pd.DataFrame:
    """Under the headings as typed. A count table brings its counts, if a sheet could show them."""
    source = corpus.source
    own = corpus.table.set_axis(list(source.header), axis=1).reset_index(drop=True)
    width = len(source.words)
    if source.counts is None or width > _MOST_COUNT_COLUMNS or width * len(own) > _MOST_COUNT_CELLS:
        return own
    cells = _whole_if_possible(source.counts.toarray())
    return pd.concat([own, pd.DataFrame(cells, columns=list(source.words))], axis=1)


def _whole_if_possible(counts: np.ndarray) -> np.ndarray:
    return counts if (counts % 1).any() or counts.max() > 2**53 else counts.astype(np.int64)


def _free_name(name: str, taken: set[str]) -> str:
    candidates = (name, *(f"{name}_{number}" for number in range(2, len(taken) + 2)))
    return next(each for each in candidates if each not in taken)
