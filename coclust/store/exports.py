"""A run's results as the tables and the record that users take away."""

import platform
from dataclasses import asdict
from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.algorithms.model import OTHER
from coclust.analysis.documents.checked_fit import checked_fit
from coclust.analysis.documents.mentions import mention_rows, mention_table
from coclust.analysis.documents.strength import document_strengths
from coclust.analysis.documents.tone import (
    document_tone_names,
    document_tones,
    has_tone,
    tone_balance,
    tone_names,
    toned_mentions,
)
from coclust.analysis.findings.columns import language_column
from coclust.analysis.findings.members import MENTIONS, THEMES, members
from coclust.analysis.names import cluster_names, cluster_table
from coclust.analysis.new_documents import FITS_NO_THEME
from coclust.analysis.nothing import says_nothing
from coclust.analysis.scores import run_scores
from coclust.analysis.steps import step_table
from coclust.analysis.words.tables import top_words, word_table
from coclust.corpus.matrix import language_names
from coclust.corpus.model import CLUSTERED, NOTHING_TO_SAY, Corpus
from coclust.run import Run
from coclust.store.replay import replay_command

_LIBRARIES = ("coclust-explorer", "numpy", "scipy", "numba", "nltk", "pandas", "scikit-learn")
_MOST_COUNT_COLUMNS, _MOST_COUNT_CELLS = 1000, 5_000_000
_DECIMALS = 4


def documents_table(run: Run) -> pd.DataFrame:
    """The user's own table, whole and in order, with each row's theme, status and mentions."""
    return beside_own_columns(run, run.corpus, _findings_by_row(run))


def _findings_by_row(run: Run) -> pd.DataFrame:
    labels, themes = run.clustering.doc_labels, run.themes
    added = pd.DataFrame(
        {
            "cluster": pd.Series(labels).where(labels != OTHER),
            "strength": document_strengths(run)["strength"].where(labels != OTHER),
            "status": np.select(
                [says_nothing(run), labels == OTHER], [NOTHING_TO_SAY, FITS_NO_THEME], CLUSTERED
            ),
            "mentions": listed_ids(mention_table(run)),
        }
    )
    if has_tone(run):
        added["tone"], added["tone_name"] = document_tones(run), document_tone_names(run)
    added = added.set_axis(run.matrix.rows).reindex(range(len(run.corpus.table)))
    added = added.fillna({"status": pd.Series(run.matrix.status), "mentions": ""})
    coded_apart = np.setdiff1d(themes.coded, run.matrix.rows).astype(int)
    for row in coded_apart.tolist():
        spoken = [each.theme for each in themes.by_row[row] if each.speaks and each.theme >= 0]
        added.loc[row, "mentions"] = " ".join(map(str, sorted(spoken)))  # a left-out row's codes
        added.loc[row, "cluster"] = themes.placed[row] if themes.placed.get(row, -1) >= 0 else None
    if themes.parents:
        names = members(run).lines.set_index("cluster")["name"]
        added["parent"] = added["cluster"].map(themes.parents).astype("Int64")
        added["parent_name"] = added["parent"].map(names)
    if themes.placed:
        by_user = added.index.isin(themes.placed) & added.index.isin(
            [*run.matrix.rows, *coded_apart]
        )
        added["placed_by"] = np.where(by_user, "user", "")
    if themes.starred:
        added["starred"] = added.index.isin(themes.starred).astype(int)
    if language := language_column(run):
        added[language] = language_names(run.matrix)
    return added


def mentions_table(run: Run) -> pd.DataFrame:
    """A row for each mention: the document's position, the theme, and the words that earned it."""
    found, texts = (toned_mentions if has_tone(run) else mention_rows)(run), run.corpus.texts
    rows = run.matrix.rows[found["doc"]]
    spans = zip(rows, found["start"], found["end"], strict=True)
    table = pd.DataFrame(
        {
            "document": rows,
            "cluster": found["cluster"],
            "main": found["main"],
            "text": [texts[row][start:end] if texts else "" for row, start, end in spans],
        }
    )
    if has_tone(run):
        tones = found["tone"].to_numpy()
        table["tone"], table["tone_name"] = tones.round(_DECIMALS), tone_names(tones)
    return table


def listed_ids(table: csr_array, ids: np.ndarray | None = None) -> list[str]:
    """For each row, the ids of its true columns, as in "1 4". A column's id is its place."""
    names = list(range(table.shape[1])) if ids is None else ids.tolist()
    rows = (table != 0).tolil().rows
    return [" ".join(map(str, sorted(names[place] for place in row))) for row in rows]


def themes_table(run: Run) -> pd.DataFrame:
    """A row for each theme, by number. Other is no row, but its documents are in the shares' base.

    A parent's figures include those of its sub-themes. `checked_fit` of the `checked` random
    members were found to fit, and `fit_low` to `fit_high` is the interval for the whole theme.
    """
    main, mentioned = (members(run, each).without({OTHER}) for each in (THEMES, MENTIONS))
    clusters = main.lines["cluster"].tolist()
    words, fits = top_words(run, "doc"), [checked_fit(run, theme) for theme in clusters]
    table = pd.DataFrame(
        {
            "cluster": main.lines["cluster"],
            "name": main.lines["name"],
            "note": [run.themes.of("doc", each).note for each in clusters],
            "documents": main.sizes,
            "share": main.shares,
            "mentions": mentioned.sizes,
            "mention_share": mentioned.shares,
            "top_words": [", ".join(words.get(theme, ())) for theme in clusters],
            "parent": main.lines["parent"],
            "checked": [fit.checked if fit else 0 for fit in fits],
            "checked_fit": [fit.fit if fit else 0 for fit in fits],
            "fit_low": [fit.low if fit else np.nan for fit in fits],
            "fit_high": [fit.high if fit else np.nan for fit in fits],
        }
    )
    if has_tone(run):
        table = table.join(tone_balance(run)[["praise", "complaint"]], on="cluster")
    return table.sort_values("cluster", ignore_index=True)


def words_table(run: Run) -> pd.DataFrame:
    """Those that the base uses: cluster by cluster as on the cards, and then the loose words."""
    words = (
        word_table(run)
        .query("documents > 0")
        .sort_values(["cluster", "rank", "information"], ascending=[True, True, False])
    )
    words.insert(2, "cluster_name", words["cluster"].map(cluster_names(run, "word")))
    return words.assign(
        count=_whole_if_possible(words["count"].to_numpy()),
        marks=words["marks"].astype("Int64").where(words["marks"] != OTHER),
    ).reset_index(drop=True)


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
        "doc_clusters": len(run.clustering.ids("doc")),
        "word_clusters": len(run.clustering.ids("word")) or None,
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
    return with_columns(_own_columns(corpus), added)


def with_columns(table: pd.DataFrame, added: pd.DataFrame) -> pd.DataFrame:
    """An added column whose name is taken gets a suffix, so that nothing is overwritten."""
    taken = {name.strip().casefold() for name in table.columns}
    added = added.rename(columns=lambda name: _free_name(name, taken)).reindex(table.index)
    return pd.concat([table, added], axis=1)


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
    return next(each for each in candidates if each.casefold() not in taken)
