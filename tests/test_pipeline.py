import numpy as np
import pytest

from coclust import pipeline
from coclust.cache import Cache
from coclust.corpus.samples import load_sample
from coclust.errors import InputError
from coclust.settings import Settings


def fit(**values):
    return pipeline.fit(load_sample("teaching"), Settings.of(**{"doc_clusters": 6} | values))


def test_a_setting_recomputes_only_what_depends_on_it():
    base, reseeded, expanded, pruned = fit(), fit(seed=1), fit(top_k=5), fit(min_df=4)
    assert reseeded.features is base.features
    assert expanded.matrix is base.matrix
    assert expanded.features is not base.features
    assert len(pruned.matrix.words) < len(base.matrix.words)


@pytest.mark.parametrize(
    ("method", "change"),
    [
        ("ibcc", {"alpha": 0.3}),
        ("ibcc", {"alpha": 0.68}),
        ("ibcc", {"alpha": 0.85}),
        ("aibcc", {"doc_clusters": 3}),
        ("aibcc", {"doc_clusters": 9, "word_clusters": 20}),
    ],
)
def test_moving_alpha_or_the_cut_gives_what_a_refit_gives(method, change):
    refitted = fit(method=method, **change)
    viewed = pipeline.without_refit(fit(method=method), refitted.settings)
    assert viewed.id == refitted.id
    assert np.array_equal(viewed.clustering.doc_labels, refitted.clustering.doc_labels)
    assert np.array_equal(viewed.clustering.word_labels, refitted.clustering.word_labels)


@pytest.mark.parametrize(
    ("method", "change"),
    [
        ("ibcc", {"doc_clusters": 3}),
        ("ibcc", {"alpha": 0.995}),
        ("ibcc-fixed", {"alpha": 0.9}),
        ("aibcc", {"gamma": 2.0}),
        ("aibcc", {"doc_clusters": 100}),
    ],
)
def test_other_changes_need_a_refit(method, change):
    run = fit(method=method)
    assert pipeline.without_refit(run, run.settings.changed(**change)) is None


def test_a_run_is_named_by_the_settings_that_its_method_reads():
    assert fit(gamma=3).id == fit().id != fit(seed=1).id


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"doc_clusters": 0}, "--doc-clusters"),
        ({"doc_clusters": 2.5}, "whole number"),
        ({"method": "ibcc", "alpha": 1}, "--alpha"),
        ({"method": "ibcc", "alpha": float("nan")}, "--alpha"),
        ({"method": "kmeans"}, "no method called kmeans"),
        ({"svd_dims": 5}, "bisection only"),
        ({"stop_words": "the"}, "list of words"),
        ({"colour": 1}, "no setting called colour"),
    ],
)
def test_a_bad_setting_is_named(values, message):
    with pytest.raises(InputError, match=message):
        Settings.of(**values)


def test_the_cache_keeps_what_was_used_last():
    cache, computed = Cache(2), []
    for key in "abacab":
        cache.get(key, lambda key=key: computed.append(key))
    assert computed == list("abcb")
