import pickle

import numpy as np
import pytest
from scipy.sparse import coo_matrix, csr_array
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import estimator_checks_generator

from coclust import AIBCC, IBCC, ITCC, SIBCC, InputError
from coclust.methods import METHODS
from tests.algorithms.literal import features_of, planted, same_partition

ESTIMATORS = {"sibcc": SIBCC, "ibcc": IBCC, "aibcc": AIBCC, "itcc": ITCC}
# One fits negative values, and the other needs the array API.
DO_NOT_APPLY = ("check_clustering", "check_array_api_input")


@pytest.fixture(params=ESTIMATORS.values())
def estimator(request):
    return request.param


@pytest.mark.filterwarnings("ignore:Found .* clusters", "ignore:There are no clusters")
def test_scikit_learns_checks(estimator):
    checks = list(estimator_checks_generator(estimator(2)))
    assert len(checks) > 40
    for model, check in checks:
        if getattr(check, "func", check).__name__ not in DO_NOT_APPLY:
            check(model)


@pytest.mark.parametrize("name", ESTIMATORS)
def test_an_estimator_has_its_methods_defaults_and_result(name):
    model, defaults = ESTIMATORS[name]((5, 7), random_state=3), METHODS[name].resolve({})
    del defaults["doc_clusters"], defaults["word_clusters"]
    defaults.pop("other", None)  # an estimator places every row
    assert defaults.items() <= model.get_params().items()
    counts = planted(noise=1)[0].toarray()
    expected = METHODS[name].fit(
        features_of(counts), 3, doc_clusters=5, word_clusters=7, place_all=True
    )
    for form in (np.asarray, csr_array, coo_matrix):
        fitted = clone(model).fit(form(counts))
        assert fitted.row_labels_.tolist() == expected.doc_labels.tolist()
        assert fitted.column_labels_.tolist() == expected.word_labels.tolist()


@pytest.mark.parametrize("weighting", ["log", "counts", "tfidf"])
def test_new_documents_go_to_their_block_alone_or_in_a_batch(estimator, weighting):
    counts, docs, _ = planted()
    model = estimator(3, weighting=weighting).fit(counts[::2])
    predicted = pickle.loads(pickle.dumps(model)).predict(counts)
    assert same_partition(predicted, docs)
    assert predicted[::2].tolist() == model.row_labels_.tolist()
    assert [model.predict(counts[[row]])[0] for row in range(9)] == predicted[:9].tolist()


def test_empty_rows_and_columns_are_in_no_cluster(estimator):
    counts, docs, words = planted(noise=0)
    model = estimator((3, 3)).fit(np.pad(counts.toarray(), (1, 0)))
    assert model.row_labels_[0] == model.column_labels_[0] == -1
    assert same_partition(model.row_labels_[1:], docs)
    assert same_partition(model.column_labels_[1:], words)
    assert model.predict(np.eye(1, counts.shape[1] + 1)).tolist() == [-1]


def test_a_pipeline_goes_from_texts_to_clusters(estimator):
    texts = ["cat dog", "dog cat pet", "pet cat", "tax bank", "bank loan tax", "loan tax"]
    pipeline = make_pipeline(CountVectorizer(), estimator(2))
    labels = pipeline.fit_predict(texts)
    assert same_partition(labels, [0, 0, 0, 1, 1, 1])
    assert pipeline.predict(["a loan", "my dog", "zebra"]).tolist() == [labels[3], labels[0], -1]


@pytest.mark.parametrize("scoring", [None, "adjusted_rand_score"])
def test_grid_search_finds_the_planted_number_with_or_without_labels(scoring):
    counts, docs, _ = planted(3, docs=30)
    folds = KFold(2, shuffle=True, random_state=0)
    search = GridSearchCV(SIBCC(), {"n_clusters": [2, (3, 6), 15]}, scoring=scoring, cv=folds)
    assert search.fit(counts, docs if scoring else None).best_params_ == {"n_clusters": (3, 6)}


def test_additional_documents_link_rows_that_share_no_word():
    related = np.repeat([[1, 1, 1, 0, 0, 0], [0, 0, 0, 1, 1, 1]], 2, axis=0)
    model = SIBCC(2, top_k=2).fit(np.eye(6), additional=related)
    assert same_partition(model.row_labels_, [0, 0, 0, 1, 1, 1])


def test_fewer_clusters_than_asked_come_with_a_warning():
    with pytest.warns(UserWarning, match="Found 1 of"):
        assert not SIBCC((3, 1)).fit(np.ones((5, 4))).row_labels_.any()


@pytest.mark.parametrize(
    ("model", "counts", "cause"),
    [
        (SIBCC(2), -np.eye(3), "Negative"),
        (SIBCC(2), np.full((3, 3), np.nan), "NaN"),
        (SIBCC(2), np.zeros((3, 3)), "every count is zero"),
        (SIBCC(4), np.eye(3), "number of documents"),
        (SIBCC((2, 2, 2)), np.eye(3), "pair"),
        (SIBCC(2.5), np.eye(3), "whole number"),
        (SIBCC(2, weighting="bm25"), np.eye(3), "Weighting"),
        (IBCC(2, alpha=1), np.eye(3), "α"),
    ],
)
def test_bad_input_is_refused_with_its_cause(model, counts, cause):
    with pytest.raises(InputError, match=cause):
        model.fit(counts)
