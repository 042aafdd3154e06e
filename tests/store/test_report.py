import html
import re
from dataclasses import replace

import pytest

from coclust.analysis.names import cluster_names
from coclust.methods import METHODS
from coclust.pipeline import fit
from coclust.settings import Settings
from coclust.store import companions
from coclust.store.companions import companion_runs
from coclust.store.report import report_html
from coclust.themes import Annotation, Themes
from tests.store.runs import corpus_of, teaching_run, teaching_table


def body(report):
    return report.decode().partition("<script>")[0]


def charts(report):
    return re.findall(r'<div id="(\w+)"></div>', body(report))


@pytest.mark.parametrize("method", METHODS)
def test_it_has_the_three_views_and_every_cluster_with_examples_of_its_own(method):
    run = teaching_run(method)
    report = report_html(run, [teaching_run("ibcc"), teaching_run("aibcc")])
    assert charts(report) == ["before", "after", "blocks", "annealing", "trajectory"]
    assert body(report).count("From a second run") == (1 if method in ("ibcc", "aibcc") else 2)
    cards = dict(re.findall(r'<article id="D(\d+)">(.*?)</article>', body(report), re.DOTALL))
    cluster_of = dict(zip(run.matrix.rows, run.clustering.doc_labels, strict=True))
    for cluster, name in cluster_names(run, "doc").items():
        card = html.unescape(cards[str(cluster)])
        quoted = [run.corpus.ids.index(each) for each in re.findall(r"<cite>\((\w+)\)", card)]
        assert name in card
        assert {cluster_of[row] for row in quoted} == {cluster}
        assert all(run.corpus.texts[row] in card for row in quoted)


def test_users_text_stays_text():
    markup = "</script><b>bold</b>"
    table = teaching_table().assign(id=markup)
    table["text"] += markup
    run = fit(corpus_of(table, "<b>bold.csv"), Settings.of(stop_words=(markup,)))
    named = {(side, 0): Annotation(markup, markup) for side in ("doc", "word")}
    report = report_html(replace(run, themes=Themes(annotations=named))).decode()
    assert "<b>bold" not in report
    assert html.escape(markup) in report


def test_a_count_table_and_a_run_without_clusters_have_reports():
    counts = corpus_of(b"site,a,b,c\nmarsh,3,0,1\ndune,0,4,1\nbog,2,0,0\n")
    run = fit(counts, Settings.of(doc_clusters=2))
    assert "marsh" in body(report_html(run, companion_runs(run)))
    unsplit = report_html(teaching_run("ibcc").at_alpha(0.05))
    assert body(unsplit).count("<article") == 1
    assert "trajectory" not in charts(unsplit)


def test_companions_are_only_what_is_missing_and_sample_a_large_corpus(monkeypatch):
    assert [each.settings.method for each in companion_runs(teaching_run("ibcc"))] == ["aibcc"]
    monkeypatch.setattr(companions, "_MOST_DOCUMENTS", 80)
    run = teaching_run("aibcc")
    [annealed] = companion_runs(run)
    assert len(annealed.matrix.rows) <= 80
    assert f"of the {len(run.matrix.rows)} documents" in body(report_html(run, [annealed]))
