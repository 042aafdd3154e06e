from dataclasses import replace

import numpy as np
import pytest

from coclust.algorithms.model import Clustering
from coclust.analysis.inheritance import inherited_annotations
from coclust.corpus.samples import load_sample
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store.workspace import Workspace
from coclust.themes import Annotation, Themes
from coclust.ui.visitors import Visitor

OURS = Annotation("Ours", "Read again")


@pytest.fixture
def named(teaching):
    run = fit(teaching, Settings.of(method="itcc", doc_clusters=4))
    return replace(run, themes=Themes(annotations={("doc", 0): OURS, ("word", 1): OURS}))


def relabelled(run, docs, words):
    return replace(run, clustering=Clustering(docs, words), themes=Themes(annotations={}))


def test_names_follow_their_members_and_not_their_numbers(named):
    docs, words = named.clustering.doc_labels, named.clustering.word_labels
    later = relabelled(named, (docs + 1) % 4, words + 2)
    assert inherited_annotations(named, later) == {("doc", 1): OURS, ("word", 3): OURS}


@pytest.mark.parametrize(("lost", "heirs"), [(0.3, [("doc", 0)]), (0.4, []), (0.8, [("doc", 4)])])
def test_a_split_cluster_names_only_a_part_that_holds_two_thirds_of_it(named, lost, heirs):
    docs = named.clustering.doc_labels.copy()
    members = np.flatnonzero(docs == 0)
    docs[members[: round(lost * len(members))]] = 4
    assert list(inherited_annotations(named, relabelled(named, docs, None))) == heirs


def test_a_cluster_swallowed_by_a_larger_one_passes_on_nothing(named):
    one = np.zeros_like(named.clustering.doc_labels)
    assert not inherited_annotations(named, relabelled(named, one, None))


def test_another_corpus_inherits_nothing(named):
    assert not inherited_annotations(named, fit(load_sample("survey"), named.settings))


def test_a_run_inherits_once_and_then_keeps_its_own_names(named, tmp_path):
    visitor = Visitor(Workspace(tmp_path))
    later = replace(named, settings=named.settings.changed(seed=1), themes=Themes(annotations={}))
    visitor.save_run(named, None)
    visitor.save_run(later, named)
    visitor.workspace.annotate(later.id, "doc", 0, Annotation())
    visitor.save_run(later, named)
    assert visitor.workspace.annotations(later.id) == {("word", 1): OURS}
    assert visitor.workspace.annotations(named.id) == named.annotations
