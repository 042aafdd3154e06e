"""Edits of single words: moving them between word clusters, and hiding them."""

import numpy as np

from coclust.algorithms.model import LOOSE
from coclust.analysis.words.lookup import find_word, why_missing
from coclust.analysis.words.tables import hiding_entries
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run
from coclust.themes.edits.labels import (
    labels_of,
    live_number,
    relabelled,
    title,
    with_new,
    with_themes,
)
from coclust.themes.edits.names import rename


def move_words(run: Run, words: list[str], to_cluster: int | None) -> tuple[Run, str]:
    """With no `to_cluster`, they become loose."""
    columns, labels = _columns(run, words), labels_of(run, "word")
    home = (
        LOOSE if to_cluster is None or to_cluster == LOOSE else live_number(run, "word", to_cluster)
    )
    labels[columns] = home
    where = "the loose words" if home == LOOSE else title(run, home, "word")
    return relabelled(run, "word", labels), f"Moved {_named(run, columns)} to {where}."


def add_word_cluster(run: Run, words: list[str], name: str = "") -> tuple[Run, str]:
    columns, labels = _columns(run, words), labels_of(run, "word")
    run, [cluster] = with_new(run, "word")
    labels[columns] = cluster
    made = rename(relabelled(run, "word", labels), cluster, name, side="word")[0]
    return made, f"Made the word cluster {title(made, cluster, 'word')}."


def hide_words(run: Run, words: list[str]) -> tuple[Run, str]:
    columns = _columns(run, words)
    # The written word too, which finds it again if stemming is switched off.
    hidden = (both[each] for each in columns for both in (run.matrix.terms, run.matrix.words))
    terms = dict.fromkeys([*run.themes.hidden_words, *hidden])
    said = f"Hid {_named(run, columns)} from cards and names."
    return with_themes(run, hidden_words=tuple(terms)), said


def show_words(run: Run, words: list[str]) -> tuple[Run, str]:
    columns = _columns(run, words)
    shown = {entry for each in columns for entry in hiding_entries(run, each)}
    hidden = tuple(term for term in run.themes.hidden_words if term not in shown)
    return with_themes(run, hidden_words=hidden), f"Showed {_named(run, columns)} again."


def _columns(run: Run, words: list[str]) -> np.ndarray:
    """Each word is a term, or is written as a user would."""
    if isinstance(words, str) or not words or not all(isinstance(each, str) for each in words):
        raise InputError("Give a list of one or more words.")
    columns = []
    for word in words:
        column = run.matrix.column_of_term.get(word)
        if column is None and (column := find_word(run, word)) is None:
            raise InputError(why_missing(run, word))
        columns.append(column)
    return np.array(list(dict.fromkeys(columns)))


def _named(run: Run, columns: np.ndarray) -> str:
    return listed([f"“{run.matrix.words[column]}”" for column in columns])
