"""Short texts on planted subjects, so that a test knows where each one belongs."""

from functools import cache

import numpy as np
import pandas as pd

from coclust import Study
from coclust.pipeline import fit
from coclust.settings import Settings
from tests.store.runs import corpus_of

SUBJECTS = {
    "bags": "bag suitcase carousel luggage trolley handle zip label",
    "food": "meal sandwich coffee snack tray menu juice salad",
    "seats": "seat legroom cushion aisle window armrest recline row",
    "money": "refund voucher fare invoice charge fee receipt credit",
}
SIZES = (120, 80, 60, 40)
FILLERS = ["flight", "airport", "trip", "journey"]


def planted_table(seed=0, sizes=SIZES):
    rng = np.random.default_rng(seed)
    subjects = rng.permutation(np.repeat(list(SUBJECTS), sizes))
    texts = [
        " ".join([*rng.choice(SUBJECTS[subject].split(), 4, replace=False), rng.choice(FILLERS)])
        for subject in subjects
    ]
    keys = [f"r{seed}-{row}" for row in range(len(texts))]
    regions = rng.choice(["north", "south"], len(texts))
    return pd.DataFrame({"key": keys, "text": texts, "subject": subjects, "region": regions})


def planted_corpus(table=None, **layout):
    plain = {"text_columns": ("text",), "id_column": "", "label_column": "", "metadata_columns": ()}
    return corpus_of(planted_table() if table is None else table, **plain | layout)


@cache
def planted_run(doc_clusters=4, **values):
    values = {"similarity": "words", "phrases": False} | values
    return fit(planted_corpus(), Settings.of(doc_clusters=doc_clusters, **values))


def planted_study(doc_clusters=None, table=None, **values):
    """Without a count, nothing is fitted."""
    study = Study(planted_corpus(table), similarity="words", phrases=False, **values)
    return study.fit(doc_clusters=doc_clusters) if doc_clusters else study


def rows_on(run, subject):
    return np.flatnonzero(run.corpus.table["subject"] == subject).tolist()


def by_row(run):
    return dict(zip(run.matrix.rows.tolist(), run.clustering.doc_labels.tolist(), strict=True))


def theme_of(run, subject):
    labels = by_row(run)
    return int(pd.Series([labels[row] for row in rows_on(run, subject)]).mode()[0])
