"""The word clusters as a dictionary, with which other programs can count them in any text."""

from collections.abc import Mapping

import pandas as pd

from coclust.analysis.names import cluster_id, cluster_names
from coclust.analysis.words.clusters import background_clusters
from coclust.analysis.words.tables import word_table
from coclust.corpus.matrix import forms_by_column
from coclust.errors import InputError
from coclust.run import Run
from coclust.store.spreadsheets import csv_bytes


def dictionary_table(run: Run) -> pd.DataFrame:
    """A row for each written form of each clustered word, in the order of the cards.

    Loose and hidden words are left out, and so is background that the user has not named.
    """
    if run.clustering.word_labels is None:
        raise InputError("This method clusters documents only, so there is no dictionary.")
    unnamed = [
        each for each in background_clusters(run) if not run.themes.of("word", each).is_named
    ]
    words = word_table(run).dropna(subset="rank").sort_values(["cluster", "rank"])
    words, names = words[~words["cluster"].isin(unnamed)], cluster_names(run, "word")
    forms = _forms(run)
    rows = [
        (row.cluster, names[row.cluster], row.word, form, uses, row.rank, round(row.firmness, 3))
        for row in words.itertuples()
        for form, uses in forms.get(row.Index, {}).items()
    ]
    headings = ["cluster", "cluster_name", "word", "form", "uses", "rank", "firmness"]
    return pd.DataFrame(rows, columns=headings)


def dictionary_csv(run: Run) -> bytes:
    return csv_bytes(dictionary_table(run))


def dictionary_dic(run: Run) -> bytes:
    """LIWC's format: numbered categories between two % lines, then a word and its number a line."""
    table = dictionary_table(run)
    names = dict(zip(table["cluster"], table["cluster_name"], strict=True))
    numbers = {cluster: number for number, cluster in enumerate(names, 1)}
    lines = ["%"]
    for cluster, name in names.items():
        # Readers of this format end a category's name at the first space.
        parts = "".join(each if each.isalnum() else " " for each in name).split()
        lines.append(f"{numbers[cluster]}\t{'_'.join([cluster_id('word', cluster), *parts])}")
    lines.append("%")
    lines += [f"{' '.join(row.form.split())}\t{numbers[row.cluster]}" for row in table.itertuples()]
    return "\n".join([*lines, ""]).encode()


def _forms(run: Run) -> Mapping[int, Mapping[str, float]]:
    matrix = run.matrix
    if run.corpus.texts is None:
        totals = zip(matrix.words, matrix.counts.sum(axis=0).tolist(), strict=True)
        return {column: {word: total} for column, (word, total) in enumerate(totals)}
    return forms_by_column(run.corpus, matrix, run.settings.text)
