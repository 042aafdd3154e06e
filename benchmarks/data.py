"""The labelled corpora of the data folder, read and counted as the product does it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.matrix import build_matrix
from coclust.corpus.model import Corpus, Layout, RowFilter, Source
from coclust.corpus.newsgroups import SUBSETS
from coclust.corpus.read import read_path
from coclust.corpus.text_settings import TextSettings

NEWSGROUPS = "20 Newsgroups"
FILES = {
    NEWSGROUPS: "20newsgroups.jsonl.gz",
    "BBC News": "bbc_news.jsonl.gz",
    "Classic3": "classic3.jsonl.gz",
    "Classic4": "classic4.jsonl.gz",
    "Reuters R8": "reuters_r8.jsonl.gz",
    "arXiv": "arxiv.jsonl.gz",
}
# No default was tuned on these.
OTHER_FILES = {
    "French news": "french_news.jsonl.gz",
    "re0": "re0.mat",
    "Chinese sentences": "chinese_sentences.jsonl.gz",
    "Japanese sentences": "japanese_sentences.jsonl.gz",
}
# Paper 1's six newsgroup sets, and the five other files.
ELEVEN = (*SUBSETS, *(name for name in FILES if name != NEWSGROUPS))
_TEXTS = Layout(("text",), "label", "id")


@dataclass(frozen=True, eq=False)
class Labelled:
    name: str
    counts: csr_array
    labels: np.ndarray  # each row's class, as text; for scoring only
    words: tuple[str, ...]

    @property
    def n_classes(self) -> int:
        return len(set(self.labels))


@cache
def load_source(data: Path, name: str) -> Source:
    return read_path(data / (FILES | OTHER_FILES)[name])


def load_corpus(data: Path, name: str) -> Corpus:
    """`name` is a key of FILES, OTHER_FILES or SUBSETS."""
    if name in SUBSETS:
        return load_groups(data, SUBSETS[name])
    source = load_source(data, name)
    return make_corpus(source, _TEXTS if source.counts is None else guess_layout(source))


def load_groups(data: Path, groups: Iterable[str]) -> Corpus:
    keep = RowFilter("label", tuple(groups))
    return make_corpus(load_source(data, NEWSGROUPS), replace(_TEXTS, keep=keep))


def answer_sets(data: Path, folder: str) -> dict[str, pd.DataFrame]:
    """The sets of one folder, such as "short", each with its `text` and `label`."""
    return {
        f"{folder}/{path.name.split('.')[0]}": pd.read_json(path, lines=True, dtype=False)
        for path in sorted((data / folder).glob("*.jsonl.gz"))
    }


@cache
def load(data: Path, name: str) -> Labelled:
    return counted(name, load_corpus(data, name))


def counted(name: str, corpus: Corpus) -> Labelled:
    """Counts under the default text settings. A subset has its own vocabulary."""
    matrix = build_matrix(corpus, TextSettings())
    return Labelled(name, matrix.counts, np.array(corpus.labels)[matrix.rows], matrix.words)
