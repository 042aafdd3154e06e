"""Small real runs, and a deep comparison of what a workspace gives back."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from coclust.corpus.build import make_corpus
from coclust.corpus.layout import guess_layout
from coclust.corpus.read import read_files
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.themes.edits.labels import kept, with_themes


def corpus_of(content, name="notes.csv", **layout):
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False).encode()
    source = read_files([(name, content)])
    return make_corpus(source, replace(guess_layout(source), **layout))


def teaching_table():
    return load_sample("teaching").source.table.copy()


@cache
def teaching_corpus():
    return corpus_of(teaching_table())


@cache
def teaching_run(method="sibcc", **values):
    return fit(teaching_corpus(), Settings.of(method=method, doc_clusters=6, **values))


def said(run, records=(), verdicts=(), **fields):
    """`run` as the user's own, with a document's row for its id."""
    own = kept(run, np.arange(len(run.corpus.ids)))
    records = {**own.themes.records, **dict(records)}
    return with_themes(own, records=records, verdicts=tuple(verdicts), **fields)


def assert_same(left, right, where="run"):
    if is_dataclass(left):
        assert type(left) is type(right), where
        for each in fields(left):
            assert_same(getattr(left, each.name), getattr(right, each.name), f"{where}.{each.name}")
    elif issparse(left):
        assert_same(left.toarray(), right.toarray(), where)
    elif isinstance(left, np.ndarray):
        np.testing.assert_array_equal(left, right, where, strict=True)
    elif isinstance(left, pd.DataFrame):
        pd.testing.assert_frame_equal(left, right, obj=where)
    elif isinstance(left, Mapping):
        assert left.keys() == right.keys(), where
        for key in left:
            assert_same(left[key], right[key], f"{where}[{key}]")
    else:
        assert left == right, where
