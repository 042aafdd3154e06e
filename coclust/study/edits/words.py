"""Edits of single words: moving them between word clusters, and hiding them."""

import numpy as np

from coclust.algorithms.model import LOOSE
from coclust.analysis.words.lookup import find_word, why_missing
from coclust.errors import InputError
from coclust.messages import listed
from coclust.run import Run
from coclust.study.edits.naming import rename
from coclust.study.edits.registry import edit, live_id, new_ids, with_themes
from coclust.study.rewording import labels_of, reworded, word_title


@edit
def move_words(run: Run, words: list[str], to_cluster: int | None) -> tuple[Run, str]:
    """With no `to_cluster`, they become loose."""
    columns, labels = _columns(run, words), labels_of(run)
    home = LOOSE if to_cluster is None or to_cluster == LOOSE else live_id(run, "word", to_cluster)
    labels[columns] = home
    where = "the loose words" if home == LOOSE else word_title(run, home)
    return reworded(run, labels), f"Moved {_named(run, columns)} to {where}."


@edit
def add_word_cluster(run: Run, words: list[str], name: str = "") -> tuple[Run, str]:
    columns, labels, [cluster] = _columns(run, words), labels_of(run), new_ids(run, "word")
    labels[columns] = cluster
    made = rename(reworded(run, labels), cluster, name, side="word")[0]
    return made, f"Made the word cluster {word_title(made, cluster)}."


@edit
def hide_words(run: Run, words: list[str]) -> tuple[Run, str]:
    columns = _columns(run, words)
    terms = dict.fromkeys([*run.themes.hidden_words, *(run.matrix.terms[each] for each in columns)])
    said = f"Hid {_named(run, columns)} from cards and names."
    return with_themes(run, hidden_words=tuple(terms)), said


@edit
def show_words(run: Run, words: list[str]) -> tuple[Run, str]:
    columns = _columns(run, words)
    shown = {run.matrix.terms[each] for each in columns}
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
